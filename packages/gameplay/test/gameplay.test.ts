import { addEntity, createWorld, getAllEntities } from 'bitecs'
import { expect, test, vi } from 'vitest'
import { whenInstalled } from '@bitplay/core/plugin'
import * as play from '../src/index.ts'

function setUp(options) {
  const world = createWorld()
  return { world, installed: play.installGameplay(world, options) }
}

test('installGameplay hands each package its own settings', () => {
  const { world, installed } = setUp({
    core: { unitsPerMetre: 16 },
    teams: { playerTeam: '' },
    deathBags: { lifetime: 9 },
  })
  expect(play.coreOf(world).settings.unitsPerMetre).toBe(16)
  expect(play.teamsOf(world).settings.playerTeam).toBe('')
  expect(play.deathBagsOf(world).settings.lifetime).toBe(9)
  expect(installed.combat.Health).toBe(play.combatOf(world).Health)
})

test('installGameplay names an unknown package and a bad setting', () => {
  expect(() => setUp({ door: {} })).toThrow(/unknown option "door"/)
  expect(() => setUp({ respawn: { delay: -1 } })).toThrow(/delay.*-1/)
})

test('createPlayer makes a linked pair that is nowhere until it spawns', () => {
  const { world } = setUp()
  const { player, character } = play.createPlayer(world, { id: 'a' })
  expect(play.getCharacter(world, player)).toEqual(character)
  expect(play.getPlayer(world, character)).toEqual(player)
  expect(play.getTeam(world, character)).toBe('team.player')
  expect(play.getHealth(world, player)).toBe(100)
  expect(play.inventoryOf(world).Inventory.slots[character]).toBe(20)
  expect(play.getPosition(world, character)).toBeUndefined()
})

test.each(['team.red', ''])('createPlayer gives the team %j when asked to', (team) => {
  const { world } = setUp()
  expect(play.getTeam(world, play.createPlayer(world, { id: 'a', team }).character)).toBe(team)
})

test.each([{ id: 'a' }, { id: 'b', slots: 1.5 }, { id: 'b', health: NaN }, { id: 'b', hp: 5 }])(
  'createPlayer throws for %j and leaves nothing behind',
  (options) => {
    const { world } = setUp()
    play.createPlayer(world, { id: 'a' })
    const before = getAllEntities(world)
    expect(() => play.createPlayer(world, options)).toThrow(/another player|must be|unknown option/)
    expect(getAllEntities(world)).toEqual(before)
    expect(play.findPlayer(world, 'b')).toBe(0)
  },
)

test('createPlayer throws on a client', () => {
  const { world } = setUp({ core: { authority: false } })
  expect(() => play.createPlayer(world, { id: 'a' })).toThrow('only the authority makes players')
})

test("createPlayer takes the game's own character, and gives it only what it lacks", () => {
  const { world, installed } = setUp()
  const makeGiant = (given, player) =>
    play.addHealth(given, play.addCharacter(given, addEntity(given)), { max: play.getTeam(given, player).length })
  const made = play.createPlayer(world, { id: 'a', team: 'team.red', character: makeGiant, slots: 3 })
  const packed = play.addInventory(world, play.addCharacter(world, addEntity(world)), { slots: 7 })
  const supplied = play.createPlayer(world, { id: 'b', character: packed })
  const sizeOf = ({ player }) => [
    play.getHealth(world, player),
    installed.inventory.Inventory.slots[play.getCharacter(world, player)],
  ]
  expect(supplied.character).toEqual(packed)
  expect(sizeOf(made)).toEqual([8, 3])
  expect(sizeOf(supplied)).toEqual([100, 7])
})

test("createPlayer leaves respawn's createCharacter alone", () => {
  const createCharacter = vi.fn<() => number>()
  play.createPlayer(setUp({ respawn: { mode: 'restart', createCharacter } }).world, { id: 'a' })
  expect(createCharacter).not.toHaveBeenCalled()
})

test("createPlayer takes neither another player's character nor something that is none", () => {
  const { world } = setUp()
  const { player, character } = play.createPlayer(world, { id: 'a' })
  const before = getAllEntities(world)
  expect(() => play.createPlayer(world, { id: 'b', character })).toThrow(`controlled by entity ${player}`)
  for (const wrong of [player, 99, () => undefined, () => `${character}`])
    expect(() => play.createPlayer(world, { id: 'b', character: wrong })).toThrow('has had addCharacter')
  expect(getAllEntities(world)).toEqual(before)
  expect(play.getCharacter(world, player)).toEqual(character)
})

test('no two packages export one name, which would drop it from the bundle', async () => {
  const packages = await Promise.all([
    import('@bitplay/core'),
    import('@bitplay/teams'),
    import('@bitplay/combat'),
    import('@bitplay/interaction'),
    import('@bitplay/inventory'),
    import('@bitplay/spawning'),
    import('@bitplay/respawn'),
    import('@bitplay/locks'),
  ])
  const shadowed = packages.flatMap(Object.entries).filter(([name, value]) => Reflect.get(play, name) !== value)
  expect(shadowed).toEqual([])
})

test("a player that holds its character's health is alive again after a respawn", () => {
  const { world } = setUp({ respawn: { delay: 0, health: 0.5 } })
  play.addStart(world, addEntity(world), { position: [0, 0, 0] })
  const player = play.addHealth(world, play.addPlayer(world, addEntity(world), { id: 'a' }), { max: 80 })
  play.setCharacter(world, player, play.addCharacter(world, addEntity(world), { position: [5, 0, 0] }))
  play.kill(world, player)
  expect(play.respawn(world, player).ok).toBe(true)
  expect(play.getHealth(world, player)).toBe(40)
  expect(play.isInPlay(world, player)).toBe(true)
})

test('more health and a shield for a new player begin full, and do not heal one that is hurt', () => {
  const { world } = setUp()
  const { character } = play.createPlayer(world, { id: 'a' })
  const vitals = () => [play.getHealth(world, character), play.getShield(world, character)]
  play.addHealth(world, character, { max: 150, shield: 40 })
  expect(vitals()).toEqual([150, 40])
  play.applyDamage(world, character, { amount: 10 })
  play.addHealth(world, character, { max: 200, shield: 60 })
  expect(vitals()).toEqual([150, 30])
})

test('whoever waits for a package finds it whole, with its systems in the step', () => {
  const world = createWorld()
  play.installCore(world)
  const order = []
  whenInstalled(world, 'inventory', () =>
    play.addSystem(world, () => order.push('after'), { after: play.pickupSystem }),
  )
  whenInstalled(world, 'inventory', () =>
    play.addSystem(world, () => order.push('before'), { before: play.pickupSystem }),
  )
  play.installInteraction(world)
  play.installInventory(world)
  play.step(world, 0.1)
  expect(order).toEqual(['before', 'after'])
})
