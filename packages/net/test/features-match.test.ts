import * as play from '@bitplay/gameplay'
import * as match from '@bitplay/match'
import { expect, test } from 'vitest'
import { DT, must, named, record, Room } from './features-room.ts'

test('a client follows a capture, the scores, its held respawn and a new round', () => {
  const room = new Room((world) => {
    match.installMatch(world, { ...match.ELIMINATION, roundBreak: 1 })
    match.addCapturePoint(world, named(world, 'hill'), { position: [20, 0, 0], captureTime: 2 })
    play.addDoor(world, named(world, 'door'), { position: [9, 0, 0], motion: { kind: 'rotate', duration: 10 } })
    play.addPickup(world, named(world, 'gold'), { position: [20, 0, 0], item: 'gold' })
  })
  const [a, b] = [room.join('a'), room.join('b', 'team.blue')]
  const { server } = room
  const [ended, changed] = [record(b.world, match.RoundEnded), record(b.world, match.MatchChanged)]
  const onClient = (id: string) => play.findByStableId(b.world, id)
  play.setPosition(server, a.player, [20, 0, 0])
  must(play.operateDoor(server, room.find('door'), 'open'))
  room.run(1)
  expect(match.getCaptureState(b.world, onClient('hill'))!.progress).toBeCloseTo(0.5, 1)
  expect(onClient('gold')).toBe(0)

  must(play.applyDamage(server, b.player, { amount: 500, source: a.character }))
  room.run(4 * DT)
  const line = ({ playerId, kills, deaths }: match.PlayerStanding) => `${playerId} ${kills} ${deaths}`
  expect(match.getScoreboard(b.world).players.map(line)).toEqual(['a 1 0', 'b 0 1'])
  expect([match.getMatch(b.world), match.getScore(b.world, 'team.red')]).toEqual([match.getMatch(server), 1])
  expect(play.checkRespawn(b.world, b.local(b.player))).toEqual(play.checkRespawn(server, b.player))
  expect(play.checkRespawn(b.world, b.local(b.player))).toMatchObject({ reason: 'respawn.held' })
  expect(match.addScore(b.world, 'team.blue', 1)).toMatchObject({ reason: 'core.not-authority' })

  room.run(1)
  expect([ended.length, changed.map(({ phase }) => phase)]).toEqual([1, ['roundOver', 'playing']])
  expect(play.read(b.world, onClient('door'), play.locksOf(b.world).Door)).toMatchObject({ open: false, alpha: 0 })
  expect(play.getPosition(b.world, onClient('gold'))).toEqual([20, 0, 0])
})
