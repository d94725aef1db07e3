// A throwaway Forgejo or Gitea on loopback, and a way to read and change it without our client.
import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { reservePort } from './ports.mjs'
import { startPostgres } from './postgres.mjs'
import { BINARY, isForgejo, MAJOR, NAME } from './server-binary.mjs'
import { appIni, hookLauncher } from './server-setup.mjs'
import { serverHome, withinReach } from './unprivileged.mjs'
import { until } from './until.mjs'

export { isForgejo, isGitea, MAJOR, skipOn, VERSION } from './server-binary.mjs'
export { until }

/** The account that the client under test acts as. A site admin sees rows and messages that a bot does not. */
export const BOT = 'bot'
const ADMIN = 'maintainer'
const BOT_SCOPES = 'write:repository,write:issue'

/** For a wait that can meet a recheck. Fifteen quicker polls could take a slow one for a conflict. */
export const PATIENT_POLL_MS = 1000

/** How we reject the update of a file that has changed since. */
export const STALE_SHA = { status: isForgejo && MAJOR >= 12 ? 409 : 422, outcome: 'not-applied' }

// A test file that is stopped still runs its exit handlers, which end its servers.
process.once('SIGTERM', () => process.exit(1))

/** `send` resolves the reply, and `call` its JSON, which must be a success. */
function directAccess(base, Authorization) {
  const send = (method, path, body, init) =>
    fetch(base + path, {
      method,
      headers: { Authorization, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      ...init,
    })
  async function call(method, path, body) {
    const reply = await send(method, path, body)
    const text = await reply.text()
    assert.ok(reply.ok, `${method} ${path} → ${reply.status}: ${text}`)
    return JSON.parse(text || 'null')
  }
  return { send, call }
}

/**
 * `token`, `send` and `call` are the site admin's. `database` is 'sqlite' or 'postgres', `rootUrl` is the address in the
 * server's replies, and `extraSettings` is added to its app.ini.
 */
export async function startServer({ pageCap = 50, database = 'sqlite', rootUrl, extraSettings = '' } = {}) {
  assert.ok(['sqlite', 'postgres'].includes(database), `unknown database ${database}`)
  const postgres = database === 'postgres' ? await startPostgres() : undefined
  const [{ folder, user, isRoot, options }, port] = [serverHome(NAME), await reservePort()]
  const [ini, repositories, log] = ['app.ini', 'repositories', 'server.log'].map((name) => join(folder, name))
  writeFileSync(ini, appIni({ user, port, rootUrl, repositories, pageCap, postgres, extraSettings }))
  if (isRoot) chownSync(ini, options.uid, options.gid)
  const binary = withinReach(BINARY, { folder, options })
  const argv0 = hookLauncher(folder, binary)
  // Collecting garbage less often saves the server CPU time.
  options.env.GOGC = '400'

  const command = (line) => ['-w', folder, '-c', ini, ...line.split(' ')]
  const cli = (line) => promisify(execFile)(binary, command(line), options)
  const base = `http://127.0.0.1:${port}/api/v1`

  let child
  const killNow = () => child.kill('SIGKILL')
  async function start() {
    const output = openSync(log, 'a')
    child = spawn(binary, command('web'), { ...options, argv0, stdio: ['ignore', output, output] })
    closeSync(output)
    child.once('exit', (code, signal) => {
      if (!child.killed) console.error(`The server died (${signal ?? code}): ${readFileSync(log, 'utf8').slice(-4000)}`)
    })
    await until('the server to start', () => {
      assert.equal(child.exitCode, null, 'the server died as it started')
      return fetch(`${base}/version`).then(
        (reply) => reply.body.cancel().then(() => true),
        () => false,
      )
    })
  }
  async function kill() {
    if (killNow()) await once(child, 'exit')
  }
  async function stop() {
    process.off('exit', killNow)
    await kill()
    await postgres?.stop()
    // A git process can outlive the server, and still be writing there.
    await until('its folder to go', () =>
      rm(folder, { recursive: true, force: true }).then(
        () => true,
        () => false,
      ),
    )
  }

  process.once('exit', killNow)
  await start()

  const password = randomUUID()
  await cli(
    `admin user create --admin --username ${ADMIN} --password ${password} --email ${ADMIN}@example.invalid --must-change-password=false`,
  )
  async function newToken(login, scopes) {
    const asAdmin = directAccess(base, `Basic ${btoa(`${ADMIN}:${password}`)}`)
    return (await asAdmin.call('POST', `/users/${login}/tokens`, { name: randomUUID(), scopes: scopes.split(',') }))
      .sha1
  }
  const token = await newToken(ADMIN, 'all')
  const { send, call } = directAccess(base, `token ${token}`)

  const signUps = new Map()
  /** An ordinary account, made on first use, with a new token of these scopes and direct access through it. */
  async function account(login, scopes = BOT_SCOPES) {
    const user = { username: login, email: `${login}@example.invalid`, password, must_change_password: false }
    if (!signUps.has(login)) signUps.set(login, call('POST', '/admin/users', user))
    await signUps.get(login)
    const token = await newToken(login, scopes)
    return { login, token, ...directAccess(base, `token ${token}`) }
  }

  await call('POST', '/orgs', { username: 'acme' })
  const bot = await account(BOT)
  const flushQueues = () => cli('manager flush-queues')
  return {
    base,
    port,
    folder,
    repositories,
    log,
    token,
    bot,
    start,
    kill,
    stop,
    send,
    call,
    account,
    newToken,
    flushQueues,
  }
}

let repositoryCount = 0

/**
 * A new private repository with a first commit. Its methods act directly, as the site admin.
 * `options` and `env` are for the bot, a collaborator with this `permission` ('read', 'write' or 'admin'),
 * who reaches the API at `base`.
 */
export async function newRepository(server, { permission = 'write', defaultBranch = 'main', base = server.base } = {}) {
  const name = `repo${++repositoryCount}`
  await server.call('POST', '/orgs/acme/repos', { name, auto_init: true, default_branch: defaultBranch, private: true })
  const at = (path) => `/repos/acme/${name}${path}`
  const call = (method, path, body) => server.call(method, at(path), body)
  await call('PUT', `/collaborators/${BOT}`, { permission })
  const { token } = server.bot
  const repo = {
    name,
    path: at(''),
    gitFolder: join(server.repositories, 'acme', `${name}.git`),
    /** Newer Forgejos keep one folder of hooks for all repositories. */
    hooksFolder: () =>
      [join(server.folder, 'data/home/hooks'), join(repo.gitFolder, 'hooks')].find((path) => existsSync(path)),
    options: { base, repository: `acme/${name}`, token },
    env: { FORGEJO_API_URL: base, FORGEJO_REPOSITORY: `acme/${name}`, FORGEJO_API_TOKEN: token },
    /** Lets another account in, or changes the bot's rights. Resolves its token, and direct access as that account. */
    async collaborator(login, { permission = 'write', scopes } = {}) {
      const account = await server.account(login, scopes)
      await call('PUT', `/collaborators/${login}`, { permission })
      return { login, token: account.token, post: (path, body) => account.call('POST', at(path), body) }
    },
    call,
    send: (method, path, ...rest) => server.send(method, at(path), ...rest),
    get: (path) => call('GET', path),
    post: (path, body) => call('POST', path, body),
    async all(path) {
      const items = []
      for (let page = 1; ; page++) {
        const more = await repo.get(`${path}${path.includes('?') ? '&' : '?'}limit=50&page=${page}`)
        if (!more?.length) return items
        items.push(...more)
      }
    },
    bytes: async (path, ref = defaultBranch) =>
      Buffer.from(await (await repo.send('GET', `/raw/${path}?ref=${ref}`)).arrayBuffer()),
    labelsOf: async (number) => (await repo.get(`/issues/${number}/labels`)).map((label) => label.name).sort(),
    label: (label, extra) => repo.post('/labels', { name: label, color: '#aabbcc', ...extra }),
    check: (sha, context, state, extra) => repo.post(`/statuses/${sha}`, { context, state, ...extra }),
    /** Commits `files` (path to text) and returns the commit's sha. */
    async commit(files, where = {}) {
      const changes = Object.entries(files).map(([path, text]) => ({
        operation: 'create',
        path,
        content: Buffer.from(text).toString('base64'),
      }))
      return (await repo.post('/contents', { files: changes, ...where })).commit.sha
    },
    async pull(head, { files = { [`${head}.txt`]: head }, title = head, base = defaultBranch } = {}) {
      const sha = await repo.commit(files, { branch: base, new_branch: head })
      return { sha, number: (await repo.post('/pulls', { head, base, title })).number }
    },
    /** The server may begin its recheck two seconds after a push, and refuses a merge while that runs. */
    async mergeable(number) {
      await server.flushQueues()
      await until('a mergeable PR', async () => (await repo.get(`/pulls/${number}`)).mergeable)
    },
  }
  return repo
}
