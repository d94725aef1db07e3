// A throwaway PostgreSQL on loopback.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, realpathSync, rmSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { reservePort } from './ports.mjs'
import { serverHome } from './unprivileged.mjs'
import { until } from './until.mjs'

function findBinaries() {
  const folders = process.env.POSTGRES_BIN ? [process.env.POSTGRES_BIN] : process.env.PATH.split(delimiter)
  const found = folders.map((folder) => join(folder, 'initdb')).find((path) => existsSync(path))
  if (found) return dirname(realpathSync(found))
  throw new Error(
    'No PostgreSQL found. Put `initdb` on PATH, or set POSTGRES_BIN to its folder. docs/contributing.md has an install command.',
  )
}

export async function startPostgres() {
  let binaries = findBinaries()
  const [{ folder, isRoot, options }, port] = [serverHome('postgres'), await reservePort()]
  if (isRoot && spawnSync(join(binaries, 'initdb'), ['--version'], options).error) {
    // `nobody` cannot reach this installation, which finds its libraries relative to itself.
    execFileSync('cp', ['-R', dirname(binaries), join(folder, 'installation')])
    binaries = join(folder, 'installation', 'bin')
  }
  const command = (line) => {
    const [program, ...args] = line.split(' ')
    return [join(binaries, program), args]
  }
  execFileSync(...command('initdb -D data -U gitea -A trust -E UTF8 --no-locale --no-sync'), options)
  const listen = `-h 127.0.0.1 -p ${port}`
  // Out of connections, Gitea answers 401, and eight workers can hold more than the default hundred.
  const server = spawn(...command(`postgres -D data ${listen} -F -N 400 -c unix_socket_directories=`), {
    ...options,
    stdio: 'ignore',
  })
  // On SIGQUIT it ends its own children, which SIGKILL would leave running.
  const quit = () => server.kill('SIGQUIT')
  process.once('exit', quit)
  await until('PostgreSQL', () => spawnSync(...command(`pg_isready ${listen} -U gitea`), options).status === 0)

  async function stop() {
    process.off('exit', quit)
    if (quit()) await once(server, 'exit')
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
  return { port, user: 'gitea', database: 'postgres', stop }
}
