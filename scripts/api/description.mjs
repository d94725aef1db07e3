// Reads a Swagger 2 description into a flat list of operations.
import { readFile } from 'node:fs/promises'

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [type]
 * @property {string} [format]
 * @property {string[]} [enum]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema} [additionalProperties]
 * @property {string[]} [required]
 *
 * @typedef {Omit<Schema, 'required'> & { in: string, name: string, required?: boolean, schema?: Schema }} Parameter
 *
 * @typedef {object} Operation
 * @property {string} route Such as `GET /users/{username}`.
 * @property {Parameter[]} params
 * @property {Parameter[]} query
 * @property {'json' | 'text' | 'multipart'} [bodyKind]
 * @property {Schema} [body]
 * @property {'json' | 'text' | 'bytes'} replyKind
 * @property {(Schema | undefined)[]} replies One for each 2xx status, `undefined` where it has no body.
 *
 * @typedef {object} Description
 * @property {string} version
 * @property {Operation[]} operations
 * @property {Record<string, Schema>} definitions
 */

/** @param {string} ref */
export const nameIn = (ref) => ref.slice(ref.lastIndexOf('/') + 1)

/**
 * The schema that a chain of references ends in.
 * @param {Schema | undefined} schema
 * @param {Description['definitions']} definitions
 * @returns {Schema}
 */
export const resolve = (schema, definitions) =>
  schema?.$ref ? resolve(definitions[nameIn(schema.$ref)], definitions) : (schema ?? {})

/** @param {Pick<Operation, 'route' | 'query'>} operation */
export const isPaged = ({ route, query }) => route.startsWith('GET ') && query.some(({ name }) => name === 'page')

/** @param {string} source */
async function load(source) {
  if (!/^https?:\/\//.test(source)) return JSON.parse(await readFile(source, 'utf8'))
  const reply = await fetch(source)
  if (!reply.ok) throw new Error(`The server answered ${reply.status} for its description`)
  return reply.json()
}

/** @param {Parameter[]} parameters */
function bodyOf(parameters) {
  if (parameters.some((parameter) => parameter.in === 'formData')) return { bodyKind: 'multipart' }
  const body = parameters.find((parameter) => parameter.in === 'body')?.schema
  return body && { bodyKind: body.type === 'string' ? 'text' : 'json', body }
}

/** @param {string} mediaType */
function replyKindOf(mediaType) {
  if (mediaType.endsWith('json')) return 'json'
  return mediaType.startsWith('text/') ? 'text' : 'bytes'
}

/**
 * @param {string} source A file or a URL.
 * @returns {Promise<Description>}
 */
export async function readDescription(source) {
  const { swagger, info, paths, responses, definitions } = await load(source)
  if (swagger !== '2.0') throw new Error('This is not a Swagger 2.0 description, as /swagger.v1.json is')
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      /** @type {Parameter[]} */
      const parameters = operation.parameters ?? []
      return /** @type {Operation} */ ({
        route: `${method.toUpperCase()} ${path}`,
        params: parameters.filter((parameter) => parameter.in === 'path'),
        query: parameters.filter((parameter) => parameter.in === 'query'),
        ...bodyOf(parameters),
        replyKind: replyKindOf(operation.produces?.[0] ?? 'application/json'),
        replies: Object.entries(operation.responses)
          .filter(([status]) => status.startsWith('2'))
          .map(([, reply]) => (reply.$ref ? responses[nameIn(reply.$ref)] : reply)?.schema),
      })
    }),
  )
  return { version: info.version, operations, definitions }
}
