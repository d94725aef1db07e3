// Runs the committed build against throwaway Giteas, one at a time.
import { runNodeTests } from './shell.mjs'

runNodeTests(['tests/live'])
