// What a throwaway server needs on disk: its app.ini, and the program that its git hooks start.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'

const SQLITE = `DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000`

const postgresSettings = ({ port, user, database }) => `DB_TYPE = postgres
HOST = 127.0.0.1:${port}
USER = ${user}
NAME = ${database}
MAX_IDLE_CONNS = 16`

// These save CPU time, and change no reply: a cheap password hash, no RSA key to make, and no waiting for the disk.
const ECONOMIES = `[repository]
SCRIPT_TYPE = sh
[security]
PASSWORD_HASH_ALGO = pbkdf2$1$16
SUCCESSFUL_TOKENS_CACHE_SIZE = 1000
[oauth2]
JWT_SIGNING_ALGORITHM = ES256
[git.config]
core.fsync = none
receive.autogc = false
maintenance.auto = false
`

// The queues keep their default type. A `channel` queue can lose a pull request's recheck for good.
export const appIni = ({ user, port, rootUrl, repositories, pageCap, postgres, extraSettings }) => `RUN_USER = ${user}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${rootUrl || `http://127.0.0.1:${port}/`}
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
LFS_START_SERVER = true
[repository]
ROOT = ${repositories}
[database]
${postgres ? postgresSettings(postgres) : SQLITE}
[attachment]
ALLOWED_TYPES = */*
MAX_SIZE = 4096
[migrations]
ALLOW_LOCALNETWORKS = true
[api]
MAX_RESPONSE_ITEMS = ${pageCap}
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
${ECONOMIES}${extraSettings}`

/**
 * The name to run the server under. It writes that name into its git hooks, and each push then starts the binary three
 * times, which is most of a test's CPU time. So the name is that of a script which leaves out the starts that decide
 * nothing: for the server's own internal pushes, and for the `update` hook, which only guards refs/pull from people.
 */
export function hookLauncher(folder, binary) {
  const argv0 = join(folder, 'launch-hook')
  const script = `#!/bin/sh
[ "$GITEA_INTERNAL_PUSH" = true ] && exit 0
case " $* " in *' update '*) exit 0 ;; esac
GOGC=off exec '${binary}' "$@"
`
  writeFileSync(argv0, script, { mode: 0o755 })
  return argv0
}
