// Fills a repository with one push, where the API would take a git process or two for each file.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`

/** A commit is `{ branch, from, message, files }`. It follows the branch's previous one, or starts at branch `from`. */
export function gitPush(server, repository, commits) {
  const folder = mkdtempSync(join(tmpdir(), 'push-'))
  const env = { PATH: process.env.PATH, HOME: folder }
  const git = (args, input) => execFileSync('git', args, { cwd: folder, env, input, stdio: 'pipe' })
  const script = commits.map(({ branch, from, message, files }) => [
    `commit refs/heads/${branch}\ncommitter test <test@example.invalid> now\n${data(message)}`,
    from ? `from refs/heads/${from}\n` : '',
    Object.entries(files).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`),
  ])
  try {
    git(['init', '--bare'])
    git(['fast-import', '--date-format=now'], script.flat(2).join(''))
    const url = new URL(`/${repository}.git`, server.base).href
    git(['-c', `http.extraHeader=Authorization: token ${server.token}`, 'push', '--force', '--all', url])
  } finally {
    rmSync(folder, { recursive: true })
  }
}
