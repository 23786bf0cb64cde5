import * as play from '@bitplay/gameplay'
import { acceptClient, connectToServer, type Link } from '@bitplay/net'
import { hashWorld, loadWorld, saveWorld } from '@bitplay/save'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as arms from '../src/index.ts'
import { addWall, createRange } from './range.ts'

const ARROW = { projectile: { speed: 20, lifetime: 3 } }

test('a shot at 2,000 m/s stops at a wall 5 cm thick', () => {
  const { world, arm, addTarget, lost, record, run } = createRange({ projectile: { speed: 2000, lifetime: 1 } })
  const [target, ended] = [addTarget([52, 0, 0]), record(arms.ProjectileEnded)]
  addWall(world, 50)
  arms.startFiring(world, arm().player)
  run(1, 1 / 20)
  expect([lost(target), ended.length, ended[0].position[0].toFixed(3)]).toEqual([0, 1, '50.000'])
})

test('a volley under gravity ends alike after one long step and many short ones', () => {
  const outcomes = [4, 1 / 20, 1 / 144].map((dt) => {
    const projectile = { speed: 20, lifetime: 3, gravity: 9.8, blast: { radius: 2 } }
    const { world, arm, addTarget, record, run } = createRange({
      projectile,
      automatic: true,
      spread: 0.05,
      interval: 0.07,
    })
    const { player } = arm()
    const deaths = record(play.Died)
    for (const x of [19, 21, 23]) addTarget([x, 0, 0], 40)
    arms.aim(world, player, [4, 1, 0])
    arms.startFiring(world, player)
    run(4, dt)
    return { deaths: deaths.map(({ at }) => at), flying: arms.getProjectiles(world) }
  })
  expect(outcomes[0].deaths.length).toBeGreaterThan(1)
  expect(outcomes.slice(1)).toEqual([outcomes[0], outcomes[0]])
})

test('a projectile takes its time, can be dodged, and vanishes after its lifetime', () => {
  const { world, arm, addTarget, lost, record, run } = createRange(ARROW)
  const [dodger, ended] = [addTarget([30, 0, 0]), record(arms.ProjectileEnded)]
  const { player, character } = arm()
  arms.startFiring(world, player)
  run(1, 1)
  expect(arms.getProjectiles(world)).toEqual([
    { id: 1, item: 'gun', shooter: character, position: [20, 1.6, 0], velocity: [20, 0, 0], endsAt: 3 },
  ])
  play.setPosition(world, dodger, [30, 0, 1])
  run(9, 1)
  expect([lost(dodger), arms.getProjectiles(world)]).toEqual([0, []])
  expect(ended).toEqual([
    { id: 1, item: 'gun', shooter: character, position: [60, 1.6, 0], target: 0, exploded: false, at: 3 },
  ])
})

test('its credit and side outlive the shooter', () => {
  const { world, arm, record, run } = createRange({
    projectile: { ...ARROW.projectile, blast: { radius: 5, amount: 500 } },
  })
  const { player } = arm()
  const deaths = record(play.Died)
  for (const [i, team] of ['team.blue', 'team.red'].entries())
    play.setPosition(world, play.createPlayer(world, { id: team, team }).player, [20, 0, i])
  arms.startFiring(world, player)
  play.removePlayer(world, player)
  run(2, 1)
  expect(deaths).toMatchObject([{ victimPlayerId: 'team.blue', killerPlayerId: 'a', killer: 0 }])
})

test('a rocket on a wall hurts those before it, and not those behind', () => {
  const { world, arm, addTarget, lost, run } = createRange({
    projectile: { ...ARROW.projectile, blast: { radius: 5 } },
  })
  const targets = [9, 11].map((x) => addTarget([x, 0, 1]))
  addWall(world, 10)
  arms.startFiring(world, arm().player)
  run(1, 1)
  expect(targets.map((target) => lost(target) > 0)).toEqual([true, false])
})

test('a grenade drops where it lands, and goes off when its time is up', () => {
  const blast = { radius: 3, amount: 100, onImpact: false }
  const { world, arm, addTarget, record, run } = createRange({ damage: 0, projectile: { ...ARROW.projectile, blast } })
  const hits = record(play.Damaged)
  addTarget([9, 0, 1])
  addWall(world, 10)
  play.addObstacles(world, { findGround: ([x, , z]) => [x, 0, z] })
  arms.startFiring(world, arm().player)
  run(2, 1)
  expect(arms.getProjectiles(world)[0].position.map((part) => +part.toFixed(3))).toEqual([9.99, 0.01, 0])
  run(2, 1)
  expect(hits.map(({ at }) => at)).toEqual([3])
})

test('a flight goes on through a save', () => {
  const [first, second] = [0, 1].map(() => createRange({ ...ARROW, automatic: true, spread: 0.01 }))
  const target = first.addTarget([30, 0, 0])
  arms.startFiring(first.world, first.arm().player)
  first.run(1.005, 1.005)
  expect(loadWorld(second.world, saveWorld(first.world, { exact: true })).ok).toBe(true)
  for (const { run } of [first, second]) run(2, 0.1)
  expect(first.lost(target)).toBeGreaterThan(100)
  expect(hashWorld(second.world)).toBe(hashWorld(first.world))
})

test("a client fires by request, and needs one message for a projectile's flight", async () => {
  const [server, client] = [true, false].map((authority) =>
    createRange({ ...ARROW, magazine: 2 }, { core: { authority } }),
  )
  const { player } = server.arm()
  arms.reload(server.world, player)
  const sizes: number[] = []
  const serverEnd: Link = acceptClient(
    server.world,
    player,
    (bytes) => (sizes.push(bytes.length), clientEnd.receive(bytes)),
  )
  const clientEnd: Link = connectToServer(client.world, (bytes) => serverEnd.receive(bytes))
  const run = (steps: number) => {
    for (let i = 0; i < steps; i++) for (const { world } of [server, client]) play.step(world, 1 / 60)
  }
  run(2)
  const me = play.getLocalPlayer(client.world)
  const answer = arms.requestStartFiring(client.world, me, [0, 0, 3])
  run(10)
  expect([await answer, client.shots.length, arms.getWeaponState(client.world, me)?.loaded]).toEqual([
    { ok: true },
    1,
    1,
  ])
  sizes.length = 0
  run(60)
  // Only the clock's heartbeats, which are far smaller than the row.
  expect([sizes.length < 6, Math.max(...sizes) < 25]).toEqual([true, true])
  expect(arms.getProjectiles(client.world)[0].position[2]).toBeCloseTo(
    arms.getProjectiles(server.world)[0].position[2],
    3,
  )
})

test.each([
  ['in the way of a shot', {}, 20, 'team.blue', false, 'in-danger'],
  ['further than it flies in two seconds', {}, 50, 'team.blue', false, undefined],
  ['behind its shooter', {}, -5, 'team.blue', false, undefined],
  ['for a friend', {}, 20, 'team.red', false, undefined],
  ['behind a wall', {}, 20, 'team.blue', true, undefined],
  ['before the wall that a rocket will hit', { blast: { radius: 4 } }, 13, 'team.blue', true, 'in-danger'],
])('a start %s', (_name, projectile, x, team, hasWall, verdict) => {
  const { world, arm } = createRange({ projectile: { ...ARROW.projectile, ...projectile } })
  if (hasWall) addWall(world, 15)
  const start = play.addStart(world, addEntity(world), { position: [x, 0, 0] })
  play.addSpawnTerm(world, (candidate) => (candidate === start ? 1e6 : 0))
  const { player } = play.createPlayer(world, { id: 'b', team })
  const shooter = arm().player
  arms.startFiring(world, shooter)
  play.removePlayer(world, shooter)
  play.addStart(world, addEntity(world), { position: [0, 0, 500] })
  const spawned = play.spawn(world, player)
  expect(spawned.ok && spawned.start === start).toBe(verdict === undefined)
})
