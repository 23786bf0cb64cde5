// Checks that a bundle holds only the features that it uses. The argument is a project in which bitplay is installed.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Rolldown } from 'tsdown'

const FEATURES = ['combat', 'interaction', 'inventory', 'locks', 'respawn', 'spawning', 'teams']

async function findFeatures(name: string): Promise<string[]> {
  const input = join(process.argv[2], `only-${name}.js`)
  writeFileSync(input, `export { ${name} } from 'bitplay'`)
  const [{ code }] = (await Rolldown.build({ input, write: false })).output
  // A feature's events, tables and reasons all begin with its name.
  return FEATURES.filter((feature) => code.includes(`"${feature}.`))
}

assert.deepEqual(await findFeatures('getTime'), [])
assert.deepEqual(await findFeatures('applyDamage'), ['combat', 'teams'])
assert.deepEqual(await findFeatures('installGameplay'), FEATURES)
console.log('A bundle holds only the features that it uses')
