import * as bp from '@bitplay/core'
import { addInteractable, addTrigger, getPrompt, interact } from '@bitplay/interaction'
import { countItems, giveItem, hasItem, itemCost } from '@bitplay/inventory'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addDoor,
  addLock,
  checkEnterCode,
  enterCode,
  getLockState,
  isDoorOpen,
  linkDoors,
  LockChanged,
  LockTried,
  operateDoor,
  requestEnterCode,
  type DoorOptions,
} from '../src/index.ts'
import { createScene, type Scene } from './helpers.ts'

const CODE = '4711'
const reasonOf = (result: bp.Result): string => (result.ok ? 'ok' : result.reason)
const createVault = (options?: Partial<DoorOptions>): Scene =>
  createScene({ startLock: 'locked', code: CODE, ...options })

function addSafe(world: World): number {
  return addLock(world, addInteractable(world, addEntity(world), { text: 'Search', position: [1, 0, 2] }), {
    code: CODE,
  })
}

function addVisitor(world: World, id: string): number {
  return bp.addCharacter(world, bp.addPlayer(world, addEntity(world), { id }), { position: [0, 0, 1] })
}

function guessWrong(world: World, who: number, target: number, length = 5): string[] {
  return Array.from({ length }, () => reasonOf(enterCode(world, who, target, '0000')))
}

test('the right code unlocks and opens a door, and a wrong one is only heard of', async () => {
  const { world, door, player } = createVault()
  const heard: string[] = []
  bp.on(world, LockTried, ({ reason }) => heard.push(reason))
  bp.on(world, LockChanged, ({ action, by }) => heard.push(`${action} by ${by}`))
  expect(checkEnterCode(world, player, door)).toEqual(bp.OK)
  expect(reasonOf(await requestEnterCode(world, player, door, '471'))).toBe('locks.wrong-code')
  expect(getLockState(world, door)).toBe('locked')
  expect(await requestEnterCode(world, player, door, CODE)).toEqual(bp.OK)
  expect([isDoorOpen(world, door), heard]).toEqual([true, ['locks.wrong-code', `unlock by ${player}`]])
  expect(guessWrong(world, player, door, 1)).toEqual(['locks.not-locked'])
})

test('no key, interaction or visit stands in for the code, but a script does', () => {
  const { world, door, player, character } = createVault({ openRadius: 5, keyConditions: [hasItem('key')] })
  const safe = addSafe(world)
  giveItem(world, player, 'key')
  addTrigger(world, character)
  bp.step(world, 1)
  for (const target of [door, safe]) {
    expect(getPrompt(world, player, target)).toMatchObject({ text: 'Locked', reason: 'locks.needs-code' })
    expect(reasonOf(interact(world, player, target))).toBe('locks.needs-code')
  }
  expect(reasonOf(operateDoor(world, door, 'unlock', { by: player }))).toBe('locks.needs-code')
  expect(operateDoor(world, door, 'unlock').ok).toBe(true)
})

test.each<[string, Partial<DoorOptions>, (scene: Scene) => unknown]>([
  ['interaction.out-of-range', {}, ({ world, player }) => bp.setPosition(world, player, [0, 0, 50])],
  ['interaction.out-of-sight', {}, ({ world }) => bp.addObstacles(world, { isVisible: () => false })],
  ['core.out-of-play', {}, ({ world, player }) => bp.setInPlay(world, player, false)],
  ['interaction.disabled', { enabled: false }, () => undefined],
  ['inventory.missing-items', { conditions: [hasItem('coin')] }, () => undefined],
  ['inventory.missing-items', { keyCosts: [itemCost('key')] }, () => undefined],
  ['locks.no-code', { code: undefined }, () => undefined],
])('%s refuses the right code and a wrong one alike, and counts no guess', (reason, options, prepare) => {
  const scene = createVault(options)
  const { world, player, door } = scene
  prepare(scene)
  const answers = [...guessWrong(world, player, door, 6), reasonOf(enterCode(world, player, door, CODE))]
  expect(new Set([...answers, reasonOf(checkEnterCode(world, player, door))])).toEqual(new Set([reason]))
})

test("a wrong code spends no key, and the right one is no way round a door's costs", () => {
  const { world, door, player } = createVault({ keyCosts: [itemCost('key')], costs: [itemCost('coin')] })
  giveItem(world, player, 'key')
  guessWrong(world, player, door, 1)
  expect(countItems(world, player, 'key')).toBe(1)
  expect(enterCode(world, player, door, CODE).ok).toBe(true)
  expect([countItems(world, player, 'key'), getLockState(world, door), isDoorOpen(world, door)]).toEqual([
    0,
    'unlocked',
    false,
  ])
})

test('five wrong codes shut that player out of that lock for a minute', () => {
  const { world, door, player, character } = createVault()
  const safe = addSafe(world)
  expect(guessWrong(world, player, door)).toEqual(Array(5).fill('locks.wrong-code'))
  bp.step(world, 59)
  expect(enterCode(world, character, door, CODE)).toEqual(
    bp.refuse('locks.too-many-guesses', 'Too many wrong codes. Try again in 1 s.'),
  )
  expect(reasonOf(checkEnterCode(world, player, door))).toBe('locks.too-many-guesses')
  expect([checkEnterCode(world, addVisitor(world, 'b'), door), enterCode(world, player, safe, CODE)]).toEqual([
    bp.OK,
    bp.OK,
  ])
  bp.step(world, 1)
  expect(enterCode(world, player, door, CODE)).toEqual(bp.OK)
})

test('the right code clears the count', () => {
  const { world, door, player } = createVault({ openOnUnlock: false })
  guessWrong(world, player, door, 4)
  enterCode(world, player, door, CODE)
  expect(operateDoor(world, door, 'lock', { by: player }).ok).toBe(true)
  expect(guessWrong(world, player, door)).toEqual(Array(5).fill('locks.wrong-code'))
})

test('the leaves of a double door share the code and the count, which outlives the entity of the player', () => {
  const { world, door, player } = createVault()
  const leaf = addDoor(world, addEntity(world), { position: [1, 0, 0] })
  linkDoors(world, door, leaf)
  const first = addVisitor(world, 'b')
  guessWrong(world, first, door, 3)
  guessWrong(world, first, leaf, 2)
  bp.destroy(world, first)
  expect(reasonOf(enterCode(world, addVisitor(world, 'b'), door, CODE))).toBe('locks.too-many-guesses')
  expect(enterCode(world, player, leaf, CODE)).toEqual(bp.OK)
})

test("a save holds the counts and a code from play, and a level's door keeps the code that set-up gave it", () => {
  const [old, now] = [createVault(), createVault({ code: 'new' })]
  for (const { world, door } of [old, now]) bp.setStableId(world, door, 'vault')
  bp.setStableId(old.world, addSafe(old.world), 'safe')
  guessWrong(old.world, old.player, old.door)
  const { world, door } = now
  expect(loadWorld(world, saveWorld(old.world)).ok).toBe(true)
  const player = bp.findPlayer(world, 'a')
  expect(enterCode(world, player, bp.findByStableId(world, 'safe'), CODE)).toEqual(bp.OK)
  expect(reasonOf(enterCode(world, player, door, 'new'))).toBe('locks.too-many-guesses')
  bp.step(world, 60)
  expect([CODE, 'new'].map((code) => reasonOf(enterCode(world, player, door, code)))).toEqual([
    'locks.wrong-code',
    'ok',
  ])
})

test('a bad code throws in set-up, and is refused in play', () => {
  for (const code of ['', 4711 as never, 'x'.repeat(65)]) expect(() => createVault({ code })).toThrow('code')
  const { world, door, player } = createVault()
  expect(reasonOf(enterCode(world, player, door, 4711 as never))).toBe('core.bad-argument')
})
