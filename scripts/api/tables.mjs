// The two plain-text tables, each with one line for an operation.
import { isPaged, resolve } from './description.mjs'

/** @import { Description } from './description.mjs' */

/** @param {unknown[]} words */
const line = (...words) => `${words.filter(Boolean).join(' ')}\n`

/**
 * What the client needs at run time: the route, then its tags.
 * @param {Description} description
 */
export const routeTable = ({ operations, definitions }) =>
  operations
    .map(({ route, query, bodyKind, replyKind, replies }) =>
      line(
        route,
        isPaged({ route, query }) && 'paged',
        replies.some((reply) => resolve(reply, definitions).type === 'array') && 'array',
        replyKind !== 'json' && `reply:${replyKind}`,
        bodyKind && `body:${bodyKind}`,
      ),
    )
    .join('')

/**
 * What the tests hold our requests to: the route, then each `?query` key and each `.body` key.
 * @param {Description} description
 */
export const requestKeyTable = ({ operations, definitions }) =>
  operations
    .map(({ route, query, body }) =>
      line(
        route,
        ...query.map(({ name }) => `?${name}`),
        ...Object.keys(resolve(body, definitions).properties ?? {}).map((name) => `.${name}`),
      ),
    )
    .join('')
