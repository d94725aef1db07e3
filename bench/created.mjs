// An import, and the loading that the first client sets off.
import { createApi } from '../pkg/forgejo-api.mjs'

createApi()
