// One file, `f`, on the default branch `trunk`, with the commits that changed it. It answers as Forgejo does.
import { createHash } from 'node:crypto'
import { BOT, fated } from './lossy.mjs'
import { ago, client, routes, rowsOf, status } from './mock.mjs'

const digest = (algorithm, text) => createHash(algorithm).update(text).digest('hex')
export const lfsPointer = (text) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${digest('sha256', text)}\nsize ${Buffer.byteLength(text)}\n`

/** `text` is null for no file. With `lfs`, git holds a pointer, and only /media has the text. */
export function fakeFile(text, fates = [], { lfs = false, staleStatus = 409, overrides, ...options } = {}) {
  const commits = []
  const inGit = (content) => (lfs ? lfsPointer(content) : content)
  const at = (ref) =>
    !ref || ['trunk', 'refs/heads/trunk'].includes(ref) ? commits[0] : commits.find(({ sha }) => sha === ref)
  const shown = ({ content, sha, created }) => ({
    type: 'file',
    path: 'f',
    sha: fake.shaOf(content),
    size: inGit(content).length,
    content: Buffer.from(inGit(content)).toString('base64'),
    last_commit_sha: sha,
    last_commit_when: created,
  })
  const asRow = ({ sha, created, message, user, parents }) => {
    const person = { name: user.login, date: created }
    const commit = { message: `${message.trim()}\n`, author: person, committer: person }
    return { sha, created, parents, commit, author: user, committer: user, files: [{ filename: 'f' }] }
  }
  const reading =
    (show) =>
    ({ query }) =>
      typeof at(query.ref)?.content === 'string' ? show(at(query.ref)) : status(404, '{}')

  function write({ method, body }) {
    const { content } = commits[0]
    if (method === 'POST' && content !== null) return status(422, '{"message":"repository file already exists"}')
    if (method === 'PUT' && body.sha !== fake.shaOf(content))
      return status(staleStatus, '{"message":"sha does not match"}')
    fake.commit(
      Buffer.from(body.content, 'base64').toString(),
      body.message || `${method === 'PUT' ? 'Update' : 'Add'} f`,
    )
    return { content: shown(commits[0]), commit: { sha: commits[0].sha } }
  }

  const fake = {
    commits,
    text: () => commits[0].content,
    shaOf: (content) => digest('sha1', `${content}`),
    commit(content, message, { secondsAgo = 0, user = BOT } = {}) {
      const parents = commits.slice(0, 1).map(({ sha }) => ({ sha }))
      commits.unshift({
        sha: digest('sha1', `#${commits.length}`),
        created: ago(secondsAgo),
        content,
        message,
        user,
        parents,
      })
    },
    /** Another client of the same server. */
    join: () => client(server, options),
  }
  const writing = fated(fates, write)
  const server = routes({
    'GET /user': BOT,
    'GET /': { default_branch: 'trunk' },
    'GET /contents/f': reading(shown),
    'GET /raw/f': reading(({ content }) => status(200, inGit(content))),
    'GET /media/f': reading(({ content }) => status(200, content)),
    'GET /commits': (request) => (at(request.query.sha) ? rowsOf(commits.map(asRow), request) : status(404, '{}')),
    'POST /contents/f': writing,
    'PUT /contents/f': writing,
    ...overrides,
  })
  fake.commit(text, 'Start', { secondsAgo: 3600 })
  return Object.assign(fake, fake.join())
}
