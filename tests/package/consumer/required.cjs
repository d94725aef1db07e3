// A user's CommonJS script.
const { createApi, ForgejoError } = require('./forgejo-api.mjs')

const fetchImpl = async () => Response.json({ number: 1 })
const api = createApi({ base: 'http://127.0.0.1/api/v1', repository: 'acme/site', token: 'test-token', fetchImpl })

Promise.all([api.getIssue(1), import('./forgejo-api.mjs')]).then(([{ number }, imported]) => {
  console.log(
    `issue ${number}, from ${imported.ForgejoError === ForgejoError ? 'the module that import gives' : 'a copy'}`,
  )
})
