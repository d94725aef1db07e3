// One Gitea for a test file. Every request that our client makes is also checked against Forgejo's description.
import assert from 'node:assert/strict'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { undocumented } from './api-description.mjs'
import { newRepository, startGitea } from './gitea.mjs'

export async function liveServer(t, settings) {
  const gitea = await startGitea(settings)
  const unknownToForgejo = []
  t.after(async () => {
    await gitea.stop()
    assert.deepEqual(unknownToForgejo, [])
  })
  const checkedFetch = (url, init) => {
    unknownToForgejo.push(...undocumented(url, init))
    return fetch(url, init)
  }
  /** A new repository, and clients that act on it as the bot. Takes the options of `newRepository`. */
  async function setUp(repositoryOptions) {
    const repo = await newRepository(gitea, repositoryOptions)
    const connect = (options) => createApi({ ...repo.options, fetchImpl: checkedFetch, onRetry() {}, ...options })
    return { repo, connect, api: connect() }
  }
  return { gitea, setUp, checkedFetch }
}
