import { engineOf } from '@bitplay/core/engine'
import * as play from '@bitplay/gameplay'
import { addEntity, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { netState } from '../src/state.ts'
import type { Machine } from './simulation/machine.ts'
import { Match, MATCH_STEPS } from './simulation/match.ts'
import { REMOTE_REQUESTS } from './simulation/requests.ts'

test('clients on bad links hold exactly what they may see', async () => {
  const matches: Match[] = []
  for (let seed = 1; seed <= 5; seed++) matches.push(await new Match(seed).run(MATCH_STEPS))

  for (const { tally } of matches) expect(Object.entries(tally).filter(([, count]) => count === 0)).toEqual([])
  const answers = matches.flatMap((match) =>
    Object.entries(match.answers).flatMap(([name, counts]) => Object.keys(counts).map((answer) => `${name} ${answer}`)),
  )
  expect(['ping', ...Object.keys(REMOTE_REQUESTS)].filter((name) => !answers.includes(`remote ${name} ok`))).toEqual([])
  expect(answers).toContain('remote ping net.disconnected')
})

const barrelOf = ({ world }: Machine) => play.findByStableId(world, 'barrel')

function shiftClock(world: World, seconds: number): void {
  engineOf(world).replace((replacement) => replacement.setTime(play.getTime(world) + seconds))
}

const BREAKAGES: [string, (client: Machine, match: Match) => unknown][] = [
  ['x is 99, and should be 9', (client) => (client.parts.core.Transform.x[barrelOf(client)] = 99)],
  ['x is 9, and should be 99', (_, { server }) => (server.parts.core.Transform.x[barrelOf(server)] = 99)],
  ['it has 1 rows, and should have 0', (client) => play.attach(client.world, barrelOf(client), client.secrets.Diary)],
  ['it has 0 rows', (client) => play.detach(client.world, barrelOf(client), client.parts.core.Transform)],
  ['about is', (client) => play.writeResource(client.world, client.secrets.Tip, { about: barrelOf(client) })],
  ['it lacks', (client) => removeEntity(client.world, barrelOf(client))],
  ['which the server does not have', ({ world }) => addEntity(world)],
  ['the wrong local player', ({ world }) => play.setLocalPlayer(world, play.findPlayer(world, 'b'))],
  // An audience that changes without `refreshAudiences`.
  [
    'worth is 1, and should be 5',
    (_, { server: { world, secrets } }) => {
      play.writeResource(world, secrets.Tip, { worth: 5 })
      play.step(world, 0)
      play.writeResource(world, secrets.Insider, { id: 'a' })
    },
  ],
  [
    'never entered',
    ({ world }, { server }) => {
      engineOf(world).tables.find(({ name }) => name === 'game.pulse')!.reindex = () => {}
      play.attach(server.world, barrelOf(server), server.secrets.Pulse)
    },
  ],
  ['its clock is off', ({ world }) => shiftClock(world, 5)],
  ['set the clock back', ({ world }) => play.addSystem(world, () => shiftClock(world, -0.1))],
]

test.each(BREAKAGES)('the checks notice, and name the seed: %s', async (fault, breakIt) => {
  const match = await new Match(1).run(0)
  breakIt(match.seats[0].client!, match)
  await expect(match.run(0)).rejects.toThrow(new RegExp(`^Seed 1, .*client a: .*${fault}.*\n.*soak -- --seed 1$`))
})

test('the checks notice a request that never resolves', async () => {
  const match = await new Match(1).run(0)
  netState(match.seats[0].client!.world).client!.request = () => new Promise(() => {})
  await expect(match.run(30)).rejects.toThrow('never resolved')
})

test('one seed plays one match', async () => {
  const [first, second] = [await new Match(3).run(30), await new Match(3).run(30)]
  expect(second.tally).toEqual(first.tally)
  expect(second.answers).toEqual(first.answers)
})
