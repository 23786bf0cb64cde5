import { getPlayers, getPosition, hasRoom, isInPlay } from 'bitplay'
import { simulate } from 'bitplay/testing'
import { expect, test } from 'vitest'
import { createGame, join, RADIUS } from '../src/game.ts'

// simulate plays at random on a server and two clients. It also fails if they disagree, or if anything throws.
test('whatever the players do, nobody ends up in a wall', { timeout: 60_000 }, async () => {
  const report = await simulate({
    build: (core) => ({ world: createGame(core) }),
    join: ({ world }, id) => join(world, id),
    invariants: {
      'everyone has room': ({ world }) =>
        getPlayers(world).every((eid) => !isInPlay(world, eid) || hasRoom(world, getPosition(world, eid)!, RADIUS)),
    },
  })
  expect(report.answers['weapons.start-firing'].ok).toBeGreaterThan(0)
})
