import { AccountSettings } from "@/components/access/account-settings";

export const metadata = { title: "Settings" };

export default function Page() {
  return <AccountSettings />;
}
