// A game goes through several random versions, each of which loads the last one's save and is played for a while.
import { engineOf } from '@bitplay/core/engine'
import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { saveWorld } from '../../src/index.ts'
import { load } from '../core-worlds.ts'

const KINDS = ['ammo', 'ore', 'hat']

const VERSION = fc.record({
  items: fc.tuple(
    ...KINDS.map(() =>
      fc.record({
        maxStack: fc.constantFrom(1, 3, 20, 60),
        weight: fc.constantFrom(0, 1, 7),
        tags: fc.subarray(['gear']),
        change: fc.constantFrom('none', 'none', 'renamed', 'removed'),
      }),
    ),
  ),
  packages: fc.subarray(['teams', 'combat', 'spawning', 'respawn', 'bags', 'locks']),
  moods: fc.shuffledSubarray(['calm', 'angry', 'sad'], { minLength: 1 }),
  players: fc.subarray(['a', 'b']),
  chests: fc.subarray(['north', 'south']),
  lockedChests: fc.boolean(),
  slots: fc.integer({ min: 1, max: 6 }),
  maxWeight: fc.constantFrom(50, 400, Infinity),
  equipment: fc.subarray(['head', 'hand']),
  moves: fc.array(
    fc.record({
      action: fc.constantFrom(
        'give',
        'give',
        'give',
        'transfer',
        'equip',
        'drop',
        'sort',
        'kill',
        'respawn',
        'loot',
        'mood',
        'step',
      ),
      who: fc.nat(9),
      other: fc.nat(9),
      count: fc.integer({ min: 1, max: 70 }),
    }),
    { minLength: 10, maxLength: 30 },
  ),
})

type Version = typeof VERSION extends fc.Arbitrary<infer Value> ? Value : never

function install(world: World, packages: string[]): void {
  play.installCore(world, { seed: 1, debug: true })
  play.installInteraction(world)
  play.installInventory(world)
  if (packages.includes('teams')) play.installTeams(world)
  if (packages.includes('combat')) play.installCombat(world)
  if (packages.includes('spawning')) play.installSpawning(world)
  if (packages.includes('locks')) play.installLocks(world)
  if (!packages.includes('respawn')) return
  play.installRespawn(world, { delay: 0 })
  if (packages.includes('bags')) play.installDeathBags(world, { lifetime: 0 })
}

/** `ids` has each kind's ids so far, the latest last. */
function build(version: Version, ids: string[][]) {
  const { packages, slots, maxWeight } = version
  const world = createWorld()
  install(world, packages)
  version.items.forEach(({ change, ...options }, kind) => {
    if (change === 'renamed') ids[kind].push(`${KINDS[kind]}.v${ids[kind].length}`)
    if (change !== 'removed')
      play.defineItem(world, ids[kind].at(-1)!, { ...options, formerly: ids[kind].slice(0, -1) })
  })
  const Mood = play.createComponent(world, 'game.mood', { mood: play.oneOf(version.moods) })
  for (const id of version.players) {
    const character = play.addCharacter(world, addEntity(world), { position: [0, 0, 0] })
    play.setCharacter(world, play.addPlayer(world, addEntity(world), { id }), character)
    play.addInventory(world, character, { slots, maxWeight, accepts: { 0: ['gear', ids[0].at(-1)!] } })
    play.addEquipment(world, character, {
      slots: Object.fromEntries(version.equipment.map((name) => [name, ['gear']])),
    })
    if (packages.includes('combat')) play.addHealth(world, character, { max: 10 })
  }
  for (const id of version.chests) {
    const chest = play.addInventory(world, addEntity(world), { slots })
    play.setStableId(world, chest, id)
    if (version.lockedChests && packages.includes('locks')) play.addLock(world, chest, {})
  }
  return { world, Mood }
}

/** By kind: all that is carried, worn or lying about, under any of its ids. */
function countAll(world: World): number[] {
  const totals = KINDS.map(() => 0)
  for (const store of engineOf(world).tables.filter(({ name }) => /^inventory\.(stacks|equipped|pickup)$/.test(name))) {
    store.has.forEach((inUse, row) => {
      const {
        item = '',
        left,
        count = 1,
      } = inUse ? (store.read(row) as { item: string; left?: number; count?: number }) : {}
      if (inUse) totals[KINDS.indexOf(item.split('.')[0])] += left ?? count
    })
  }
  return totals
}

function playMoves({ world, Mood }: ReturnType<typeof build>, version: Version, ids: string[][], made: number[]): void {
  const isInstalled = (name: string): boolean => version.packages.includes(name)
  for (const { action, count, ...picks } of version.moves) {
    const holders = engineOf(world).tableOf(play.inventoryOf(world).Inventory).has
    const all = [...holders.keys()].filter((eid) => holders[eid] === 1)
    if (all.length === 0) return
    const [who, other] = [all[picks.who % all.length], all[picks.other % all.length]]
    const kind = picks.other % KINDS.length
    const stack = play.getStacks(world, who).at(count % 2 ? 0 : -1)
    if (action === 'give') {
      const result = play.giveItem(world, who, ids[kind].at(-1)!, count, { partial: true })
      if (result.ok) made[kind] += result.given
    }
    if (action === 'transfer' && stack) play.moveStack(world, who, stack.id, other, { partial: true })
    if (action === 'equip' && stack) play.equipItem(world, who, stack.id)
    if (action === 'drop' && stack) play.dropStack(world, who, stack.id, { position: [9, 0, 9] })
    if (action === 'sort') play.sortInventory(world, who)
    if (action === 'loot') play.takeWhatFits(world, other, who)
    if (action === 'kill' && isInstalled('combat')) play.kill(world, who)
    if (action === 'respawn' && isInstalled('combat')) play.revive(world, who)
    if (action === 'mood') play.attach(world, who, Mood, { mood: version.moods[count % version.moods.length] })
    if (action === 'step') play.step(world, 1)
  }
}

test('no series of updates refuses a save, or makes or loses an item', () => {
  const adaptations = new Set<string>()
  const property = fc.property(fc.array(VERSION, { minLength: 2, maxLength: 4 }), (versions) => {
    const ids = KINDS.map((kind) => [kind])
    const made = KINDS.map(() => 0)
    let bytes: Uint8Array | undefined
    for (const version of versions) {
      const game = build(version, ids)
      for (const { kind } of (bytes && load(game.world, bytes).adapted) ?? []) adaptations.add(kind)
      expect(countAll(game.world)).toEqual(made)
      playMoves(game, version, ids, made)
      expect(countAll(game.world)).toEqual(made)
      bytes = saveWorld(game.world)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
  const expected = [
    'renamed item',
    'split stack',
    'oversized stack',
    'choice',
    'component',
    'backfill',
    'equipment slot',
    'inventory',
  ]
  expect([...adaptations]).toEqual(expect.arrayContaining(expected))
})
