import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A webhook receiver on loopback. Set `answer` to change how it replies. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    receiver.received.push({
      url: request.url,
      headers: request.headers,
      body,
      json: JSON.parse(body),
    });
    receiver.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hook/private-token`,
    received: [],
    answer: (response) => response.end("ok"),
    events: () => receiver.received.map(({ json }) => json.event),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return receiver;
}
