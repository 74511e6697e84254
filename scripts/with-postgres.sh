#!/usr/bin/env bash
# Runs a command with STEELYARD_TEST_DATABASE_URL set to a throwaway PostgreSQL from Debian.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
folder=$(mktemp -d)
owner=()
if [ "$(id -u)" = 0 ]; then
  # PostgreSQL refuses to run as root.
  chown postgres "$folder"
  owner=(runuser -u postgres --)
fi
server() { (cd "$folder" && "${owner[@]}" "$bin/$1" -D data "${@:2}" >/dev/null); }
trap 'server pg_ctl stop -m immediate || true; rm -rf "$folder"' EXIT

server initdb --username=postgres --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync
# A zone far from UTC, and off the hour, exposes any time that depends on the server's.
settings="-c listen_addresses= -c port=5432 -k $folder -c timezone=Asia/Kathmandu"
start() { server pg_ctl start --wait --log=log --options="$settings"; }
start

# The fault suite kills this server, and needs a way to start it again.
{
  echo '#!/usr/bin/env bash'
  declare -p bin folder owner settings
  declare -f server start
  echo start
} >"$folder/start"
chmod +x "$folder/start"

export THROWAWAY_POSTGRES_FOLDER=$folder
STEELYARD_TEST_DATABASE_URL="postgresql://postgres@localhost:5432/postgres?host=$folder" "$@"
