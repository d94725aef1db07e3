// A throwaway Gitea on loopback, and a way to read and change it without our client.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir, userInfo } from 'node:os'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { closedPort } from './loopback.mjs'

function findBinary() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'gitea'))
  const found = (process.env.GITEA_BIN ? [process.env.GITEA_BIN] : onPath).find((path) => existsSync(path))
  if (found) return found
  throw new Error(
    'No Gitea found. Put `gitea` on PATH, or set GITEA_BIN to its path. docs/contributing.md has an install command.',
  )
}

const settings = (user, port, pageCap) => `RUN_USER = ${user}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[api]
MAX_RESPONSE_ITEMS = ${pageCap}
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`

export async function until(what, check, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const value = await check()
    if (value) return value
  }
  assert.fail(`gave up waiting for ${what}`)
}

export async function startGitea({ pageCap = 50 } = {}) {
  let binary = findBinary()
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'gitea-')), await closedPort()]
  // An offset other than UTC, as real servers have.
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, TZ: 'America/Sao_Paulo' } }
  let user = userInfo().username
  if (process.getuid?.() === 0) {
    // Gitea refuses to run as root, and `nobody` may not reach root's folders.
    user = 'nobody'
    const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, user])))
    Object.assign(options, { uid, gid })
    chownSync(folder, uid, gid)
    copyFileSync(binary, join(folder, 'gitea'))
    binary = join(folder, 'gitea')
  }
  options.env.USER = user
  const ini = join(folder, 'app.ini')
  writeFileSync(ini, settings(user, port, pageCap))
  if (options.uid) chownSync(ini, options.uid, options.gid)

  const command = (line) => ['-w', folder, '-c', ini, ...line.split(' ')]
  const cli = (line) => execFileSync(binary, command(line), { ...options, encoding: 'utf8' }).trim()
  const newToken = (login, scopes) =>
    cli(`admin user generate-access-token -u ${login} -t t${performance.now()} --scopes ${scopes} --raw`)
  const newUser = (login, flags = '') =>
    cli(
      `admin user create --username ${login} --random-password --email ${login}@example.invalid --must-change-password=false${flags}`,
    )
  cli('migrate')
  newUser('maintainer', ' --admin')
  const token = newToken('maintainer', 'all')
  const base = `http://127.0.0.1:${port}/api/v1`

  let server
  const killNow = () => server.kill('SIGKILL')
  async function start() {
    server = spawn(binary, command('web'), { ...options, stdio: 'ignore' })
    await until('Gitea to start', () =>
      fetch(`${base}/version`).then(
        (reply) => reply.ok,
        () => false,
      ),
    )
  }
  async function kill() {
    if (killNow()) await once(server, 'exit')
  }
  async function stop() {
    await kill()
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }

  const send = (method, path, body, init) =>
    fetch(base + path, {
      method,
      headers: { Authorization: `token ${token}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      ...init,
    })
  async function call(method, path, body) {
    const reply = await send(method, path, body)
    const text = await reply.text()
    assert.ok(reply.ok, `${method} ${path} → ${reply.status}: ${text}`)
    return JSON.parse(text || 'null')
  }

  process.once('exit', killNow)
  await start()
  await call('POST', '/orgs', { username: 'acme' })
  return { base, port, token, start, kill, stop, send, call, newUser, newToken }
}

let repositories = 0

/** A new repository with a first commit, and direct access to it. */
export async function newRepository(gitea) {
  const name = `repo${++repositories}`
  await gitea.call('POST', '/orgs/acme/repos', { name, auto_init: true, default_branch: 'main', private: true })
  const at = (path) => `/repos/acme/${name}${path}`
  const call = (method, path, body) => gitea.call(method, at(path), body)
  const repo = {
    name,
    options: { base: gitea.base, repository: `acme/${name}`, token: gitea.token },
    env: { FORGEJO_API_URL: gitea.base, FORGEJO_REPOSITORY: `acme/${name}`, FORGEJO_API_TOKEN: gitea.token },
    call,
    send: (method, path, ...rest) => gitea.send(method, at(path), ...rest),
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
    bytes: async (path, ref = 'main') =>
      Buffer.from(await (await repo.send('GET', `/raw/${path}?ref=${ref}`)).arrayBuffer()),
    labelsOf: async (number) => (await repo.get(`/issues/${number}/labels`)).map((label) => label.name).sort(),
    label: (label, extra) => repo.post('/labels', { name: label, color: '#aabbcc', ...extra }),
    check: (sha, context, state) => repo.post(`/statuses/${sha}`, { context, state }),
    /** Commits `files` (path to text) and returns the commit's sha. */
    async commit(files, where = {}) {
      const changes = Object.entries(files).map(([path, text]) => ({
        operation: 'create',
        path,
        content: Buffer.from(text).toString('base64'),
      }))
      return (await repo.post('/contents', { files: changes, ...where })).commit.sha
    },
    async pull(head, { files = { [`${head}.txt`]: head }, title = head, base = 'main' } = {}) {
      const sha = await repo.commit(files, { branch: base, new_branch: head })
      return { sha, number: (await repo.post('/pulls', { head, base, title })).number }
    },
    mergeable: (number) => until('a mergeable PR', async () => (await repo.get(`/pulls/${number}`)).mergeable),
  }
  return repo
}
