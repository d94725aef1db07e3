// Runs the committed build against throwaway Giteas, one at a time.
import { runNodeTests, testsIn } from './shell.mjs'

runNodeTests(testsIn('tests/live'))
