// Runs every JavaScript snippet of the manual, each on a repository of its own.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/shell.mjs'
import { liveServer } from '../support/live.mjs'
import { project } from '../support/project.mjs'

const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)]

test("the manual's snippets", async (t) => {
  const { setUp } = await liveServer(t)
  let count = 0
  for (const page of pages) {
    for (const [, snippet] of readFileSync(join(root, page), 'utf8').matchAll(/^```js\n(.*?)^```/gms)) {
      await t.test(`${++count}, in ${page}`, async (t) => {
        const { repo } = await setUp()
        await repo.label('in-progress')
        await repo.post('/issues', { title: 'Ação', labels: [(await repo.label('ready')).id] })
        const { number, sha } = await repo.pull('topic')
        for (const context of ['CI / test', 'CI / test (pull_request)']) await repo.check(sha, context, 'success')
        await repo.mergeable(number)

        const { copy, write, run, env } = project(t)
        copy('pkg/forgejo-api.mjs', 'vendor/forgejo-api.mjs')
        write('snippet.mjs', snippet)
        Object.assign(env, repo.env)
        run(process.execPath, 'snippet.mjs')
      })
    }
  }
  assert.ok(count >= 7)
})
