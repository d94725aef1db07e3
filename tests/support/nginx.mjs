// A real nginx on loopback, at its defaults: HTTP/1.0 upstream, buffered bodies of at most 1 MiB, and its own Date.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir, userInfo } from 'node:os'
import { join } from 'node:path'
import { reservePort } from './ports.mjs'
import { findProgram } from './programs.mjs'
import { until } from './until.mjs'

const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi']

// nginx 1.29.7 changed its default to HTTP/1.1. The versions that distributions ship keep the older, harder one.
const configuration = ({ folder, port, upstream, inHttp, inServer, inLocation }) => `daemon off;
master_process off;
user ${userInfo().username};
pid ${join(folder, 'pid')};
events {}
http {
  access_log off;
  ${TEMPORARY.map((name) => `${name}_temp_path ${join(folder, name)};`).join('\n  ')}
  proxy_http_version 1.0;
  ${inHttp}
  server {
    listen 127.0.0.1:${port};
    ${inServer}
    location / {
      proxy_pass http://127.0.0.1:${upstream.port};
      ${inLocation}
    }
  }
}
`

/**
 * Passes everything on to `upstream.port`. `inHttp`, `inServer` and `inLocation` are further directives for these
 * blocks. Give it a `port` when the server must know its public address first.
 */
export async function startNginx(upstream, { port, inHttp = '', inServer = '', inLocation = '' } = {}) {
  const binary = findProgram('NGINX_BIN', ['nginx'])
  port ??= await reservePort()
  const folder = mkdtempSync(join(tmpdir(), 'nginx-'))
  const file = join(folder, 'nginx.conf')
  writeFileSync(file, configuration({ folder, port, upstream, inHttp, inServer, inLocation }))

  const child = spawn(binary, ['-c', file, '-e', join(folder, 'error.log')], { stdio: ['ignore', 'ignore', 'inherit'] })
  const kill = () => child.kill('SIGKILL')
  process.once('exit', kill)
  // It writes its pid once it listens.
  await until('nginx to start', () => {
    if (child.exitCode !== null) throw new Error(`nginx exited with ${child.exitCode}`)
    return existsSync(join(folder, 'pid'))
  })

  async function stop() {
    process.off('exit', kill)
    if (kill()) await once(child, 'exit')
    rmSync(folder, { recursive: true, force: true })
  }
  const origin = `http://127.0.0.1:${port}`
  return { port, origin, base: `${origin}/api/v1`, stop }
}
