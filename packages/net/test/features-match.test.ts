import * as play from '@bitplay/gameplay'
import * as match from '@bitplay/match'
import * as arms from '@bitplay/weapons'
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

test('a client shoots the carrier of its flag down, and then cannot fire when it is down itself', async () => {
  const room = new Room((world) => {
    match.installMatch(world, match.CAPTURE_THE_FLAG)
    play.installDowned(world)
    arms.installWeapons(world)
    play.defineItem(world, 'gun')
    arms.defineWeapon(world, 'gun', { damage: 200, interval: 0.1, magazine: 5 })
    match.addFlag(world, named(world, 'flag'), { position: [0, 0, 9], team: 'team.red' })
  })
  const { server } = room
  const [guard, runner] = [room.join('a'), room.join('b', 'team.blue')]
  for (const team of ['team.red', 'team.blue']) play.setPosition(server, room.join(team, team).player, [9, 0, 0])
  play.setPosition(server, runner.player, [0, 0, 9])
  play.giveItem(server, guard.player, 'gun')
  room.run(10)
  const { world } = guard
  const me = play.getLocalPlayer(world)
  const flag = () => match.getFlagState(world, play.findByStableId(world, 'flag'))!.status
  expect(flag()).toBe('carried')
  must(await room.answer(arms.requestWield(world, me, play.getStacks(world, me)[0].id)))
  must(await room.answer(arms.requestReload(world, me)))
  must(await room.answer(arms.requestStartFiring(world, me, [0, 0, 1])))
  expect([flag(), play.isDowned(world, guard.local(runner.player))]).toEqual(['dropped', true])

  must(play.applyDamage(server, guard.player, { amount: 500 }))
  room.run(0.5)
  expect((await room.answer(arms.requestStartFiring(world, me))).ok).toBe(false)
  expect(arms.getWeaponState(world, me)).toEqual({ item: 'gun', loaded: 4, reloading: false })
})
