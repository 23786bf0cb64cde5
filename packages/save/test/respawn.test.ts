import * as game from '@bitplay/gameplay'
import { addEntity, createWorld, removeEntity, type World } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { hashWorld, loadWorld, saveWorld } from '../src/index.ts'

type Options = NonNullable<Parameters<typeof game.installGameplay>[1]>

function createGame(options: Options = {}): World {
  const world = createWorld()
  game.installGameplay(world, { core: { seed: 1, debug: true }, teams: { playerTeam: '' }, ...options })
  game.defineItem(world, 'gold', { maxStack: 100 })
  game.defineItem(world, 'key', { maxStack: 10 })
  return world
}

function join(world: World, id: string): number {
  const { player } = game.createPlayer(world, { id })
  game.setPosition(world, player, [1, 0, 1])
  return player
}

function dieRich(world: World, player: number): void {
  game.giveItem(world, player, 'gold', 25)
  game.kill(world, player)
}

function addPoint(world: World, id: string, more?: Partial<game.RespawnPointOptions>, eid = addEntity(world)): number {
  return game.addRespawnPoint(world, eid, { id, position: [20, 0, 0], ...more })
}

function addNamed(world: World, id: string): number {
  const eid = addEntity(world)
  game.setStableId(world, eid, id)
  return eid
}

function load(world: World, bytes: Uint8Array): World {
  expect(loadWorld(world, bytes)).toMatchObject({ ok: true, unknown: [] })
  return world
}

function record<F extends game.Fields>(world: World, event: game.GameEvent<F>): game.Values<F>[] {
  const heard: game.Values<F>[] = []
  game.on(world, event, (payload) => heard.push({ ...payload }))
  return heard
}

function createCharacter(world: World): number {
  return game.addHealth(world, game.addCharacter(world, addEntity(world)), { max: 100 })
}

describe.each(['revive', 'restart'] as const)('in %s mode', (mode) => {
  test('a player killed while away waits out its time across a save, with one bag and one character', () => {
    const options = { respawn: { mode, createCharacter } }
    const before = createGame(options)
    addPoint(before, 'camp')
    const away = join(before, 'a')
    game.step(before, 1)
    dieRich(before, away)
    game.step(before, 1)

    const world = createGame(options)
    const player = join(world, 'a')
    const characters = new Set<number>()
    game.watch(world, game.combatOf(world).Health, {
      enter: (eid) => characters.add(eid),
      exit: (eid) => characters.delete(eid),
    })
    load(world, saveWorld(before))
    game.step(world, 3.9)
    expect(game.respawn(world, player)).toMatchObject({ reason: 'respawn.waiting' })
    game.step(world, 0.1)
    expect(game.respawn(world, player)).toMatchObject({ ok: true, point: 'camp' })
    expect([...characters]).toEqual([game.getCharacter(world, player)])
    expect(game.getDeathBags(world, player)).toHaveLength(1)
    expect(game.countItems(world, player, 'gold')).toBe(0)
  })

  test('queued spawns, queued respawns and automatic ones go on as if never saved', () => {
    const respawn = { mode, createCharacter, autoRespawn: true, autoRespawnDelay: 6, protection: 2 }
    const build = (seed: number): World => {
      const world = createGame({ core: { seed, debug: true }, respawn: { ...respawn, rule: { type: 'random' } } })
      for (let i = 0; i < 6; i++) {
        game.addStart(world, i % 2 ? addNamed(world, `start${i}`) : addEntity(world), { position: [i * 9, 0, 50] })
        addPoint(world, `point${i}`, { position: [i * 9, 0, -50] })
      }
      return world
    }
    const world = build(1)
    const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((id) => join(world, id))
    game.spawn(world, a)
    for (const player of [a, b]) dieRich(world, player)
    game.step(world, 5)
    game.queueRespawn(world, b, { point: 'point3' })
    for (const player of [d, c]) game.queueSpawn(world, player)
    const bytes = saveWorld(world, { exact: true })
    const fresh = load(build(2), bytes)
    for (const each of [world, fresh]) for (const dt of [0.5, 1]) game.step(each, dt)
    expect([a, b].map((player) => game.isAlive(world, player))).toEqual([true, true])
    expect(game.getRespawnState(world, b)?.lastPoint).toBe('point3')
    expect(hashWorld(fresh)).toBe(hashWorld(world))

    game.kill(world, c)
    game.queueRespawn(world, c, { force: true })
    game.queueSpawn(world, a)
    load(world, bytes)
    for (const dt of [0.5, 1]) game.step(world, dt)
    expect(hashWorld(world)).toBe(hashWorld(fresh))
  })
})

describe('waits', () => {
  test('a load announces the lives that it changed, and nothing else', () => {
    const world = createGame()
    const [player] = [join(world, 'a'), join(world, 'b')]
    const alive = saveWorld(world)
    dieRich(world, player)
    const dead = saveWorld(world)
    const [changes, drops] = [record(world, game.RespawnStateChanged), record(world, game.BagDropped)]
    for (const bytes of [dead, alive, alive, dead]) load(world, bytes)
    expect(changes).toEqual([
      { player, phase: 'alive', deaths: 0 },
      { player, phase: 'dead', deaths: 1 },
    ])
    expect(drops).toEqual([])
  })

  test('a save made by a deadline on the stamp of an automatic respawn still brings the player back', () => {
    const options = { respawn: { autoRespawn: true, autoRespawnDelay: 5 } }
    const world = createGame(options)
    const saves: Uint8Array[] = []
    const fields = { at: game.deadline(() => saves.push(saveWorld(world))) }
    const Autosave = game.createComponent(world, 'game.autosave', fields, { save: false })
    addPoint(world, 'camp')
    game.kill(world, join(world, 'a'))
    game.attach(world, addEntity(world), Autosave, { at: 5 })
    game.step(world, 5)
    const fresh = load(createGame(options), saves[0])
    game.step(fresh, 0.1)
    expect(game.isAlive(fresh, game.findPlayer(fresh, 'a'))).toBe(true)
  })

  test('what an older save does not know keeps no stamp from the future', () => {
    const options = { respawn: { protection: 2, autoRespawn: true } }
    const world = createGame(options)
    const [dead, living] = [join(world, 'a'), join(world, 'b')]
    game.addStart(world, addNamed(world, 'start'), { position: [9, 0, 0] })
    game.step(world, 100)
    game.kill(world, dead)
    game.spawn(world, living)
    load(world, saveWorld(createGame(options)))
    expect(game.getRespawnWait(world, dead)).toBe(5)
    expect(game.getSpawnProtection(world, living)).toBe(2)
    expect(game.getRespawnState(world, dead)?.autoAt).toBe(30)
    expect(game.explainSpawn(world, dead)).toMatchObject({ starts: [{ points: { repeatPenalty: 0 } }] })
    load(createGame(options), saveWorld(world))
  })

  test('players from before the game had respawn get it', () => {
    const old = createWorld()
    game.installCore(old)
    game.addPlayer(old, addEntity(old), { id: 'a' })
    const world = load(createGame(), saveWorld(old))
    expect(game.getRespawnState(world, game.findPlayer(world, 'a'))?.phase).toBe('alive')
  })

  test('a dead player in the body of a spectator loads', () => {
    const world = createGame()
    const player = join(world, 'a')
    game.kill(world, player)
    game.setCharacter(world, player, createCharacter(world))
    expect(game.getRespawnWait(load(world, saveWorld(world)), player)).toBe(5)
  })

  test('the greatest count of deaths does not stop the next one', () => {
    const world = createGame()
    const player = join(world, 'a')
    game.write(world, player, game.respawnOf(world).RespawnState, { deaths: 0xffffffff })
    game.kill(load(world, saveWorld(world)), player)
    expect(game.getRespawnState(world, player)).toMatchObject({ phase: 'dead', deaths: 0xffffffff })
  })

  test('a rule that the game no longer defines is reported', () => {
    const world = createGame()
    game.addRespawn(world, join(world, 'a'), { rule: { type: 'lastUsed', fallback: { type: 'farthest' } } })
    const unknown = [{ kind: 'respawn rule', name: 'farthest', count: 1 }]
    expect(loadWorld(createGame(), saveWorld(world))).toMatchObject({ ok: true, unknown })
  })
})

describe('points and starts', () => {
  test('an edited level keeps its new set-up, and play keeps its changes', () => {
    const build = (name: string, x: number): World => {
      const world = createGame()
      for (const id of ['camp', 'fort']) addPoint(world, id, { name, tags: [name], position: [x, 0, 0] })
      game.addStart(world, addNamed(world, 'start'), { position: [x, 0, 0], tags: [name] })
      return world
    }
    const old = build('old', 1)
    const untouched = saveWorld(old)
    addPoint(old, 'bed')
    game.setRespawnPoint(old, 'camp', { enabled: false })
    game.setRespawnPoint(old, 'fort', { name: 'Ruin', position: [7, 0, 0] })
    game.setRespawnPoint(old, 'bed', { name: 'Home' })
    game.setRespawnPoint(old, 'bed', { tags: [game.RESPAWN_BED] })
    game.setStart(old, game.getStarts(old)[0], { enabled: false })
    const world = load(build('new', 2), saveWorld(old))
    expect(game.getRespawnPoints(world)).toMatchObject([
      { id: 'camp', name: 'new', tags: ['new'], position: [2, 0, 0], enabled: false },
      { id: 'fort', name: 'Ruin', tags: ['new'], position: [7, 0, 0] },
      { id: 'bed', name: 'Home', tags: [game.RESPAWN_BED] },
    ])
    const start = game.read(world, game.getStarts(world)[0], game.spawningOf(world).Start)
    expect(start).toMatchObject({ tags: ['new'], enabled: false })
    expect(game.getRespawnPoints(load(old, untouched)).map(({ name }) => name)).toEqual(['old', 'old'])
  })

  test('a level that has taken the id of a saved point keeps its own', () => {
    const old = createGame()
    addPoint(old, 'camp')
    const world = createGame()
    const eid = addPoint(world, 'camp', {}, addNamed(world, 'level/camp'))
    load(world, saveWorld(old))
    expect(game.setRespawnPoint(world, 'camp', { team: 'red' }).ok).toBe(true)
    expect(game.getRespawnPoints(world)).toMatchObject([{ eid, team: 'red' }])
  })
})

describe('bags', () => {
  test.each(['before', 'after'])('an owner without a team that joins %s the load may loot, and no other', (when) => {
    const old = createGame()
    const left = join(old, 'a')
    dieRich(old, left)
    removeEntity(old, game.getCharacter(old, left))
    removeEntity(old, left)
    const world = createGame()
    if (when === 'after') load(world, saveWorld(old))
    const [a, b] = [join(world, 'a'), join(world, 'b')]
    if (when === 'before') load(world, saveWorld(old))
    const [{ bag }] = game.getDeathBags(world, a)
    expect(game.takeAll(world, b, bag)).toMatchObject({ reason: 'respawn.no-access' })
    expect(game.interact(world, a, bag).ok).toBe(true)
    expect(game.countItems(world, a, 'gold')).toBe(25)
  })

  test.each([600, 0])('a lifetime of %d goes on from the saved clock', (lifetime) => {
    const old = createGame({ deathBags: { lifetime } })
    dieRich(old, join(old, 'a'))
    game.step(old, 590)
    const world = createGame({ deathBags: { lifetime } })
    game.step(world, 86_400)
    const expired = record(load(world, saveWorld(old)), game.BagExpired)
    game.step(world, 9.999)
    expect(expired).toEqual([])
    game.step(world, lifetime ? 0.001 : 1e6)
    expect(expired).toMatchObject(lifetime ? [{ ownerId: 'a', stacks: [{ item: 'gold', count: 25 }] }] : [])
    expect(game.getDeathBags(world, game.findPlayer(world, 'a'))).toHaveLength(lifetime ? 0 : 1)
  })

  test('keys merge only with their like, through death, saving, loading and looting', () => {
    const old = createGame()
    const owner = join(old, 'a')
    const kinds: Record<string, string | number>[] = [{ door: 'cellar' }, { door: 'tower' }, { a: 1, b: 2 }]
    for (const traits of kinds) game.giveItem(old, owner, 'key', 1, { traits })
    game.kill(old, owner)
    const world = load(createGame(), saveWorld(old))
    const player = game.findPlayer(world, 'a')
    game.revive(world, player)
    game.giveItem(world, player, 'key', 1, { traits: { b: 2, a: 1 } })
    game.takeAll(world, player, game.getDeathBags(world, player)[0].bag)
    expect(game.getStacks(load(world, saveWorld(world)), player).map(({ traits, count }) => [traits, count])).toEqual([
      [kinds[2], 2],
      [kinds[0], 1],
      [kinds[1], 1],
    ])
  })

  test('a bag that loads in place is not taken for empty on the way', () => {
    const world = createGame({ deathBags: { createBag: (each) => addNamed(each, 'bag') } })
    const player = join(world, 'a')
    dieRich(world, player)
    game.step(load(world, saveWorld(world)), 1)
    expect(game.countItems(world, game.getDeathBags(world, player)[0].bag, 'gold')).toBe(25)
  })

  test('items put into a bag that was just emptied are not lost', () => {
    const world = createGame()
    const player = join(world, 'a')
    dieRich(world, player)
    game.revive(world, player)
    const [{ bag }] = game.getDeathBags(world, player)
    game.batch(world, () => {
      game.takeAll(world, player, bag)
      game.transferItem(world, player, bag, 'gold', 5)
    })
    expect(game.countItems(world, player, 'gold') + game.countItems(world, bag, 'gold')).toBe(25)
  })
})

describe('an impossible save is refused', () => {
  const point = { id: game.text('camp') }
  const wait = { phase: game.oneOf(['alive', 'dead'], 'dead'), diedAt: game.f64(9), readyAt: game.f64(14) }
  const cases: [string, game.Fields, RegExp][] = [
    ['respawn.point', point, /two respawn points/],
    ['respawn.point', { ...point, tags: game.data(7) }, /tags/],
    ['respawn.point-label', { tags: game.data([7]) }, /tags/],
    ['respawn.state', wait, /died later/],
    ['respawn.state', { rule: game.data({ type: 'lastUsed', fallback: { type: 7 } }) }, /fallback/],
    ['spawning.start', { requiredTags: game.data(null) }, /requiredTags/],
    ['spawning.tags', { tags: game.data('pilot') }, /tags/],
    ['spawning.start-use', { time: game.f64(9) }, /used as a start later/],
  ]
  test.each(cases)('%s, case %#', (name, fields, message) => {
    const forged = createWorld()
    game.installCore(forged)
    const Forged = game.createComponent(forged, name, fields)
    for (let i = 0; i < 2; i++) game.attach(forged, addEntity(forged), Forged)
    const refusal = { ok: false, message: expect.stringMatching(message) as string }
    expect(loadWorld(createGame(), saveWorld(forged))).toMatchObject(refusal)
  })
})
