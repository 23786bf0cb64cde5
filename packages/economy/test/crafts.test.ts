import * as play from '@bitplay/gameplay'
import { hashWorld, saveWorld } from '@bitplay/save'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { expect, test } from 'vitest'
import * as economy from '../src/index.ts'
import { cancelCraft, craft, defineRecipe, getCrafts } from '../src/index.ts'
import { economyState } from '../src/state.ts'
import { addThing, carried, createGame, ITEMS, join, must, reasonOf, record, reload, stackOf } from './game.ts'

const SWORD = { costs: [play.itemCost('ore', 3)], rewards: [play.itemReward('sword')], seconds: 2 }

function createSmithy(slots = 4, options: Parameters<typeof createGame>[0] = {}) {
  const world = createGame(options)
  defineRecipe(world, 'sword', SWORD)
  return { world, smith: join(world, 'a', slots, { ore: 10 }) }
}

const statesOf = (world: World, who: number) => getCrafts(world, who).map(({ state }) => state)

test('a craft takes its costs at the start, gives its rewards at the end, and leaves no entity behind', () => {
  const { world, smith } = createSmithy()
  const entities = getAllEntities(world).length
  const [queued, finished] = [record(world, economy.CraftQueued), record(world, economy.CraftFinished)]
  const spent: unknown[] = []
  play.on(world, economy.CraftFinished, ({ materials }) => spent.push(carried(world, materials)))
  const { id } = must(craft(world, play.getCharacter(world, smith), 'sword'))
  play.step(world, 1.5)
  expect(carried(world, smith)).toEqual({ ore: 7 })
  expect(getCrafts(world, smith)).toMatchObject([
    { id, recipe: 'sword', state: 'running', seconds: 2, secondsLeft: 0.5 },
  ])
  play.step(world, 0.5)
  expect([carried(world, smith), getCrafts(world, smith), spent]).toEqual([{ ore: 7, sword: 1 }, [], [{ ore: 3 }]])
  expect([queued, finished]).toMatchObject([[{ crafter: smith, id }], [{ crafter: smith, id, recipe: 'sword' }]])
  expect(getAllEntities(world)).toHaveLength(entities)
})

test('crafts run one after another, and one long step ends as many short ones do', () => {
  const [long, short] = [1, 300].map((steps) => {
    const { world, smith } = createSmithy()
    const times: number[] = []
    play.on(world, economy.CraftFinished, () => times.push(play.getTime(world)))
    for (let i = 0; i < 3; i++) must(craft(world, smith, 'sword'))
    for (let i = 0; i < steps; i++) play.step(world, 5 / steps)
    return { times, left: getCrafts(world, smith).map(({ secondsLeft }) => secondsLeft) }
  })
  expect(long).toEqual({ times: [2, 4], left: [1] })
  expect(short).toEqual(long)
})

test('a recipe of no seconds ends at once, or when its turn comes', () => {
  const { world, smith } = createSmithy()
  defineRecipe(world, 'gem', { costs: [play.itemCost('ore')], rewards: [play.itemReward('gem')], seconds: 0 })
  for (const recipe of ['gem', 'sword', 'gem', 'gem']) must(craft(world, smith, recipe))
  expect(carried(world, smith)).toEqual({ ore: 4, gem: 1 })
  play.step(world, 2)
  expect(carried(world, smith)).toEqual({ ore: 4, gem: 3, sword: 1 })
})

test('a craft holds a reward that does not fit, lets the next run, and hands it over once there is room', () => {
  const { world, smith } = createSmithy(1, { economy: { maxCrafts: 2 } })
  const held = record(world, economy.CraftHeld)
  for (let i = 0; i < 2; i++) must(craft(world, smith, 'sword'))
  play.step(world, 3)
  expect(statesOf(world, smith)).toEqual(['finished', 'running'])
  expect(held).toMatchObject([{ id: 1, reason: 'inventory.no-room' }])
  expect(reasonOf(craft(world, smith, 'sword'))).toBe('economy.queue-full')
  must(play.removeItem(world, smith, 'ore', 4))
  expect([carried(world, smith), statesOf(world, smith)]).toEqual([{ sword: 1 }, ['running']])
})

test('a held craft does not take the room that is free in the middle of an exchange', () => {
  const { world, smith } = createSmithy(1)
  must(craft(world, smith, 'sword'))
  play.step(world, 2)
  must(play.runExchange(world, smith, { costs: [play.itemCost('ore', 7)], rewards: [play.itemReward('gem')] }))
  expect([carried(world, smith), statesOf(world, smith)]).toEqual([{ gem: 1 }, ['finished']])
})

test('a cancel gives back the very items, and starts the next craft', () => {
  const { world } = createSmithy()
  const smith = join(world, 'b')
  play.giveItem(world, smith, 'ore', 2, { traits: { pure: true } })
  play.giveItem(world, smith, 'ore', 4)
  for (let i = 0; i < 2; i++) must(craft(world, smith, 'sword'))
  play.step(world, 1)
  must(cancelCraft(world, smith))
  expect(play.getStacks(world, smith).map(({ count, traits }) => [count, traits])).toEqual([
    [2, { pure: true }],
    [1, {}],
  ])
  expect(getCrafts(world, smith)).toMatchObject([{ id: 2, state: 'running', secondsLeft: 2 }])
})

test('cancelling a queued craft leaves the running one its time', () => {
  const { world, smith } = createSmithy()
  const [, { id }] = [1, 2].map(() => must(craft(world, smith, 'sword')))
  play.step(world, 1)
  must(cancelCraft(world, smith, id))
  expect(getCrafts(world, smith)).toMatchObject([{ id: 1, secondsLeft: 1 }])
  expect(reasonOf(cancelCraft(world, smith, id))).toBe('economy.no-craft')
})

test('a cancel with a full inventory holds the materials, and returns them as room comes', () => {
  const { world, smith } = createSmithy(1)
  must(craft(world, smith, 'sword'))
  play.giveItem(world, smith, 'ore', 2)
  must(cancelCraft(world, smith))
  play.step(world, 10)
  const [{ state, materials }] = getCrafts(world, smith)
  expect([state, carried(world, smith), carried(world, materials)]).toEqual(['cancelled', { ore: 10 }, { ore: 2 }])
  expect(reasonOf(cancelCraft(world, smith))).toBe('economy.no-craft')
  play.removeItem(world, smith, 'ore', 5)
  expect([carried(world, smith), getCrafts(world, smith)]).toEqual([{ ore: 7 }, []])
})

test('a cancel makes up for other costs only by refunds, so a worn tool is not doubled', () => {
  const { world, smith } = createSmithy()
  play.giveItem(world, smith, 'sword')
  play.defineCost(world, 'wear', (who) => {
    play.removeItem(world, who, 'sword')
    return play.giveItem(world, who, 'sword', 1, { traits: { worn: true } })
  })
  const costs = [{ type: 'wear' }, play.healthCost(30), play.itemCost('ore')]
  defineRecipe(world, 'rite', { costs, rewards: [], refunds: [play.healthReward(30)], seconds: 1 })
  must(craft(world, smith, 'rite'))
  expect(play.getHealth(world, smith)).toBe(70)
  must(cancelCraft(world, smith))
  expect([play.getHealth(world, smith), carried(world, smith)]).toEqual([100, { ore: 10, sword: 1 }])
})

test('a reward of another kind waits for collectCrafts, and no check hands it over', () => {
  const { world, smith } = createSmithy()
  const gate = { isOpen: false }
  play.defineReward(world, 'gated', () => gate.isOpen)
  defineRecipe(world, 'gated', { costs: [], rewards: [{ type: 'gated' }], seconds: 0 })
  must(craft(world, smith, 'gated'))
  expect(reasonOf(economy.collectCrafts(world, smith))).toBe('core.cannot-reward')
  gate.isOpen = true
  must(economy.checkCraft(world, smith, 'sword'))
  must(economy.checkCollectCrafts(world, smith))
  expect(statesOf(world, smith)).toEqual(['finished'])
  must(economy.collectCrafts(world, smith))
  expect(reasonOf(economy.collectCrafts(world, smith))).toBe('economy.no-craft')
})

test('a reward that throws leaves its craft held, and the queue running', () => {
  const { world, smith } = createSmithy()
  play.defineReward(world, 'late', () => {
    if (play.getTime(world) > 0) throw new Error('Too late')
  })
  defineRecipe(world, 'late', { ...SWORD, rewards: [{ type: 'late' }] })
  for (const recipe of ['late', 'sword']) must(craft(world, smith, recipe))
  expect(() => play.step(world, 2)).toThrow('Too late')
  expect(statesOf(world, smith)).toEqual(['finished', 'running'])
})

test('a recipe needs a station of its kind in reach at the start only', () => {
  const { world, smith } = createSmithy()
  defineRecipe(world, 'forged', { ...SWORD, station: 'forge' })
  economy.addStation(world, addThing(world, 'loom'), { kinds: ['loom'] })
  const forge = economy.addStation(world, addThing(world, 'forge', [9, 0, 0]), { kinds: ['forge.master'] })
  expect(reasonOf(craft(world, smith, 'forged'))).toBe('economy.no-station')
  play.setPosition(world, smith, [8, 0, 0])
  must(craft(world, smith, 'forged'))
  play.destroy(world, forge)
  play.step(world, 2)
  expect(carried(world, smith)).toEqual({ ore: 7, sword: 1 })
})

test('a station with an inventory crafts by itself', () => {
  const { world } = createSmithy()
  defineRecipe(world, 'forged', { ...SWORD, station: 'forge' })
  const forge = economy.addStation(world, play.addInventory(world, addEntity(world), { slots: 1 }), {
    kinds: ['forge'],
  })
  play.giveItem(world, forge, 'ore', 3)
  must(craft(world, forge, 'forged'))
  play.step(world, 2)
  expect(carried(world, forge)).toEqual({ sword: 1 })
})

test.each(['revive', 'restart'] as const)('crafts outlast a death, and are handed over after it: %s', (mode) => {
  const createCharacter = (world: World) => play.addHealth(world, play.addCharacter(world, addEntity(world)))
  const { world, smith } = createSmithy(4, { respawn: { mode, createCharacter, autoRespawn: false } })
  play.addStart(world, addEntity(world), { position: [5, 0, 5] })
  for (let i = 0; i < 2; i++) must(craft(world, smith, 'sword'))
  play.kill(world, smith)
  expect(reasonOf(craft(world, smith, 'sword'))).toBe('core.out-of-play')
  play.step(world, 3)
  must(cancelCraft(world, smith))
  expect([carried(world, smith), statesOf(world, smith)]).toEqual([{}, ['finished', 'cancelled']])
  must(play.respawn(world, smith, { force: true }))
  expect([carried(world, smith), getCrafts(world, smith)]).toEqual([{ sword: 1, ore: 3 }, []])
})

test('a player who leaves takes its crafts along, and a copy of a crafter has none', () => {
  const { world, smith } = createSmithy()
  const golem = play.addInventory(world, addEntity(world), { slots: 2 })
  play.giveItem(world, golem, 'ore', 3)
  for (const who of [smith, golem]) must(craft(world, who, 'sword'))
  const [copy] = play.cloneEntity(world, golem)
  must(play.removePlayer(world, smith))
  play.step(world, 2)
  expect(getAllEntities(world).map((eid) => carried(world, eid))).toHaveLength(2)
  expect([carried(world, golem), carried(world, copy)]).toEqual([{ sword: 1 }, {}])
})

test.each([
  ['keeps', SWORD],
  ['changes', { ...SWORD, rewards: [play.itemReward('gem')], seconds: 50 }],
  ['removes', undefined],
])('crafts go on as they were paid for, in a game that %s the recipe', (_, recipe) => {
  const old = createSmithy()
  for (let i = 0; i < 3; i++) must(craft(old.world, old.smith, 'sword'))
  play.step(old.world, 1)
  const world = createGame()
  if (recipe) defineRecipe(world, 'sword', recipe)
  const smith = play.findPlayer(reload(old.world, world), 'a')
  play.step(world, 3)
  must(cancelCraft(world, smith))
  expect(carried(world, smith)).toEqual({ ore: 4, sword: 2 })
})

test('a craft whose product an update removes can be cancelled, for materials under their new name', () => {
  const old = createSmithy()
  must(craft(old.world, old.smith, 'sword'))
  const world = reload(old.world, createGame({ items: { iron: { ...ITEMS.ore, formerly: ['ore'] } } }))
  const smith = play.findPlayer(world, 'a')
  play.step(world, 2)
  expect(statesOf(world, smith)).toEqual(['finished'])
  must(cancelCraft(world, smith))
  expect(carried(world, smith)).toEqual({ iron: 10 })
})

test('a refused craft and a check change nothing', () => {
  const { world, smith } = createSmithy()
  defineRecipe(world, 'dear', { ...SWORD, costs: [...SWORD.costs, play.itemCost('gem')] })
  defineRecipe(world, 'secret', { ...SWORD, conditions: [play.hasItem('gem')] })
  defineRecipe(world, 'typo', { ...SWORD, rewards: [play.itemReward('ore', 99), play.itemReward('sowrd')] })
  const before = hashWorld(world)
  const recipes = ['dear', 'secret', 'typo', 'nope', 7 as never]
  const answers = recipes.map((recipe) => reasonOf(craft(world, smith, recipe)))
  expect(answers).toEqual([
    'inventory.missing-items',
    'inventory.missing-items',
    'inventory.unknown-item',
    'economy.unknown-recipe',
    'core.bad-argument',
  ])
  expect(recipes.map((recipe) => reasonOf(economy.checkCraft(world, smith, recipe)))).toEqual(answers)
  const others = [craft(world, 999, 'sword'), cancelCraft(world, smith, NaN), economy.checkCraft(world, smith, 'sword')]
  expect(others.map(reasonOf)).toEqual(['core.no-entity', 'core.bad-argument', 'ok'])
  expect(hashWorld(world)).toBe(before)
})

test('a bad recipe throws with the field and the value, and a good one can be read', () => {
  const { world } = createSmithy()
  expect(() => defineRecipe(world, 'x', { ...SWORD, seconds: -1 })).toThrow(/x: seconds must be .*, got -1/)
  expect(() => defineRecipe(world, 'sword', SWORD)).toThrow('already')
  expect(economy.getRecipeIds(world)).toEqual(['sword'])
  expect(economy.getRecipe(world, 'sword')).toEqual({ ...SWORD, conditions: [], refunds: [], station: '' })
})

test('no request reaches the materials, nor crafts from a closed inventory', async () => {
  const { world, smith } = createSmithy()
  must(craft(world, smith, 'sword'))
  const [{ materials }] = getCrafts(world, smith)
  const body = play.getCharacter(world, smith)
  play.addInventoryAccess(world, { maySee: () => true, mayChange: (_, holder) => holder !== body })
  expect(reasonOf(play.checkInventoryAccess(world, smith, materials))).toBe('inventory.no-access')
  expect([smith, join(world, 'b')].map((who) => play.maySeeInventory(world, who, materials))).toEqual([true, false])
  expect(reasonOf(await economy.requestCraft(world, smith, 'sword'))).toBe('inventory.no-access')
})

test('a cancel does not double what a reaction to the payment changed or moved', () => {
  const world = createGame()
  const ann = join(world, 'ann', 4, { sword: 1, gem: 1, ore: 5 })
  const chest = play.addInventory(world, addThing(world, 'chest'), { slots: 2 })
  defineRecipe(world, 'slag', { costs: [play.itemCost('ore', 2)], rewards: [], seconds: 1 })
  const stop = play.onInventoryChanged(world, () => {
    stop()
    for (const item of ['sword', 'ore']) play.setStackTraits(world, ann, stackOf(world, ann, item), { sooty: true })
    play.transferItem(world, ann, chest, 'gem')
  })
  must(craft(world, ann, 'slag'))
  must(cancelCraft(world, ann))
  expect(carried(world, ann)).toEqual({ sword: 1, ore: 5 })
})

test("what a character paid for goes to the character, and not to its player's own inventory", () => {
  const world = createGame()
  const ann = join(world, 'ann', 4, { ore: 6 })
  const character = play.getCharacter(world, ann)
  play.addInventory(world, ann, { slots: 4 })
  defineRecipe(world, 'sword', SWORD)
  for (let i = 0; i < 2; i++) must(craft(world, character, 'sword'))
  must(cancelCraft(world, character))
  play.step(world, 2)
  expect([carried(world, character), carried(world, ann)]).toEqual([{ ore: 3, sword: 1 }, {}])
})

test('no two crafts of a queue share an id, also when the numbers wrap around or a save says so', () => {
  const { world, smith } = createSmithy()
  const { Crafter, Crafts } = economyState(world)
  must(craft(world, smith, 'sword'))
  play.write(world, smith, Crafter, { lastId: 0xffffffff })
  expect(must(craft(world, smith, 'sword')).id).toBe(2)
  play.write(world, play.getRows(world, smith, Crafts)[1], Crafts, { id: 1 })
  expect(() => saveWorld(world)).toThrow('has two crafts with the id 1')
})
