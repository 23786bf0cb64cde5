import {
  addObstacles,
  attach,
  createComponent,
  defineCondition,
  OK,
  read,
  refuse,
  setInPlay,
  setPosition,
} from '@bitplay/core'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addInteractionEffect,
  addTrigger,
  checkInteract,
  findInteractable,
  findTriggersNear,
  getPrompt,
  installInteraction,
  interact,
  Interacted,
  interactionOf,
  requestInteract,
  setInteractableEnabled,
} from '../src/index.ts'
import { createScene, FEE, record } from './helpers.ts'

test('interacting pays, rewards and says who did it', () => {
  const { world, player, character, coins, add } = createScene()
  const target = add({ costs: [FEE], rewards: [{ ...FEE, amount: 1 }] })
  const heard = record(world, Interacted)
  expect(getPrompt(world, player, target)).toEqual({ action: 'use', text: 'Pull', available: true })
  expect(coins()).toBe(10)
  expect(heard).toEqual([])
  expect(interact(world, player, target)).toEqual({ ok: true, held: false })
  expect(coins()).toBe(8)
  expect(heard).toEqual([{ who: character, player, target, action: 'use' }])
})

test.each([
  ['core.condition-failed', { conditions: [{ type: 'never' }], costs: [FEE] }],
  ['core.cannot-pay', { costs: [FEE, { ...FEE, amount: 8 }] }],
  ['core.cannot-reward', { costs: [FEE], rewards: [{ ...FEE, amount: 14 }] }],
  ['interaction.out-of-range', { costs: [FEE], position: [3.01, 0, 0] }],
  ['interaction.out-of-range', { position: undefined }],
  ['interaction.disabled', { enabled: false }],
])('the action, the check and the prompt agree on %s, and nothing changes', (reason, options) => {
  const { world, player, coins, add } = createScene()
  defineCondition(world, 'never', () => false)
  const target = add(options)
  const heard = record(world, Interacted)
  expect(checkInteract(world, player, target)).toMatchObject({ reason })
  expect(getPrompt(world, player, target)).toMatchObject({ text: 'Pull', available: false, reason })
  expect(interact(world, player, target)).toMatchObject({ reason })
  expect(coins()).toBe(10)
  expect(heard).toEqual([])
})

test('an effect sees the costs paid, and its refusal gives them back', () => {
  const { world, player, coins, add } = createScene()
  const Lever = createComponent(world, 'test.lever', {})
  const seen: number[] = []
  addInteractionEffect(world, Lever, {
    action: 'pull',
    prompt: () => ({ action: 'pull', text: 'Heave' }),
    check: () => OK,
    perform() {
      seen.push(coins())
      return refuse('test.stuck', 'It is stuck.')
    },
  })
  const lever = attach(world, add({ costs: [FEE] }), Lever)
  expect(getPrompt(world, player, lever)).toMatchObject({ action: 'pull', text: 'Heave' })
  expect(interact(world, player, lever)).toMatchObject({ reason: 'test.stuck' })
  expect(seen).toEqual([7])
  expect(coins()).toBe(10)
  expect(interact(world, player, add()).ok).toBe(true)
})

test('findInteractable prefers priority, then nearness, then age', () => {
  const { world, player, add } = createScene()
  expect(findInteractable(world, player)).toBe(0)
  const spare = addEntity(world)
  add({ position: [2, 0, 0] })
  const near = add()
  removeEntity(world, spare)
  add({ position: [-1, 0, 0] })
  add({ position: [4, 0, 0], priority: 9 })
  expect(findInteractable(world, player)).toBe(near)
  const urgent = add({ position: [3, 0, 0], priority: 1 })
  expect(findInteractable(world, player)).toBe(urgent)
  setInteractableEnabled(world, urgent, false)
  expect(findInteractable(world, player)).toBe(near)
})

test('what is behind a wall is neither found nor used, unless the wall is within its own radius', () => {
  const { world, player, add } = createScene()
  addObstacles(world, { isVisible: (_from, to) => to[0] < 0.8 })
  const hidden = add()
  const open = add({ position: [-2, 0, 0] })
  expect(findInteractable(world, player)).toBe(open)
  expect(interact(world, player, hidden)).toMatchObject({ reason: 'interaction.out-of-sight' })
  expect(interact(world, player, add({ radius: 0.5 })).ok).toBe(true)
})

test('the default range is in metres, a given one is not, and an infinite one needs no position', () => {
  const { world, player, add } = createScene({ unitsPerMetre: 32, up: 'z' })
  expect(interact(world, player, add({ position: [96, 0] })).ok).toBe(true)
  expect(interact(world, player, add({ position: [4, 0], range: 3 })).ok).toBe(false)
  expect(interact(world, player, add({ position: undefined, range: Infinity })).ok).toBe(true)
})

test('a request is checked for sender, range and life', async () => {
  const { world, player, character, add } = createScene()
  const target = add()
  expect(await requestInteract(world, player, target)).toEqual({ ok: true, held: false })
  expect(await requestInteract(world, character, target)).toMatchObject({ reason: 'core.no-player' })
  setPosition(world, player, [100, 0, 0])
  expect(await requestInteract(world, player, target)).toMatchObject({ reason: 'interaction.out-of-range' })
  setPosition(world, player, [0, 0, 0])
  setInPlay(world, player, false)
  expect(await requestInteract(world, player, target)).toMatchObject({ reason: 'core.out-of-play' })
  expect(interact(world, player, target)).toMatchObject({ reason: 'core.out-of-play' })
  expect(findInteractable(world, player)).toBe(0)
})

test('a client can check but not act', () => {
  const { world, character, add } = createScene({ authority: false })
  const target = add({ costs: [FEE] })
  expect(checkInteract(world, character, target).ok).toBe(true)
  expect(interact(world, character, target)).toMatchObject({ reason: 'core.not-authority' })
  expect(setInteractableEnabled(world, target, false)).toMatchObject({ reason: 'core.not-authority' })
})

test('a removed interactable or trigger leaves nothing to the entity that reuses its id', () => {
  const { world, player, add } = createScene()
  const plate = add()
  const visitors = (): number[] => findTriggersNear(world, plate, interactionOf(world).Interactable.range[plate])
  const target = addTrigger(world, add())
  expect(visitors()).toEqual([target])
  removeEntity(world, target)
  expect(interact(world, player, target)).toMatchObject({ reason: 'core.no-entity' })
  expect(addEntity(world)).toBe(target)
  expect(getPrompt(world, player, target)).toMatchObject({ text: '', reason: 'interaction.no-interactable' })
  setPosition(world, target, [1, 0, 0])
  expect(visitors()).toEqual([])
})

test('bad set-up throws with the field and the value', () => {
  const { world, add } = createScene()
  expect(() => add({ range: -1 })).toThrow(/range.*-1/)
  expect(() => add({ holdDuration: NaN })).toThrow(/holdDuration.*NaN/)
  expect(() => add({ reach: 2 } as never)).toThrow(/unknown option "reach"/)
  expect(() => installInteraction(world)).toThrow(/interactionOf/)
})

test.each([
  ['y', 1],
  ['z', 2],
] as const)('with up %s, sight is from the eyes and range from the feet', (up, axis) => {
  const { world, player, add } = createScene({ up })
  const lever = add({ range: 1 })
  let wallHeight = 1.5
  addObstacles(world, { isVisible: (from) => from[axis] > wallHeight })
  expect(checkInteract(world, player, lever).ok).toBe(true)
  wallHeight = 1.7
  expect(checkInteract(world, player, lever)).toMatchObject({ reason: 'interaction.out-of-sight' })
})

test('the default range and radius are in metres', () => {
  const { world, add } = createScene({ unitsPerMetre: 20 })
  expect(read(world, add(), interactionOf(world).Interactable)).toMatchObject({ range: 60, radius: 2 })
})
