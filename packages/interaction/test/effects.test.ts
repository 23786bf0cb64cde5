import { attach, createComponent, OK, refuse, setPosition, step } from '@bitplay/core'
import { addComponent, addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addInteractable,
  addInteractionEffect,
  getCooldown,
  getHold,
  getPrompt,
  interact,
  Interacted,
  type InteractableOptions,
  type InteractionEffect,
} from '../src/index.ts'
import { createScene, FEE, record, type Scene } from './helpers.ts'

type Give = (effect: Partial<InteractionEffect>) => () => void

function leverScene(options?: Partial<InteractableOptions>): Scene & { lever: number; give: Give } {
  const scene = createScene()
  const Lever = createComponent(scene.world, 'test.lever', {})
  const give: Give = (effect) =>
    addInteractionEffect(scene.world, Lever, { action: 'pull', perform: () => OK, ...effect })
  return { ...scene, lever: attach(scene.world, scene.add(options), Lever), give }
}

test('a cooldown refuses everyone until its exact end, and takes no costs meanwhile', () => {
  const { world, player, coins, add } = createScene()
  const target = add({ cooldown: 5, costs: [FEE] })
  const other = add()
  expect(getPrompt(world, player, target).available).toBe(true)
  expect(getCooldown(world, target)).toBe(0)
  interact(world, player, target)
  for (let i = 0; i < 299; i++) step(world, 1 / 60)
  expect(getCooldown(world, target)).toBeCloseTo(1 / 60, 5)
  expect(getPrompt(world, other, target)).toMatchObject({ reason: 'interaction.cooling-down' })
  expect(interact(world, player, target).ok).toBe(false)
  expect(coins()).toBe(7)
  step(world, 1 / 60)
  expect(interact(world, player, target).ok).toBe(true)
  expect(coins()).toBe(4)
  expect(getCooldown(world, target)).toBe(5)
})

test('a cooldown counts from the end of a hold, and is not left to the next owner of the id', () => {
  const { world, player, add } = createScene()
  const target = add({ cooldown: 5, holdDuration: 2 })
  interact(world, player, target)
  step(world, 3)
  expect(getCooldown(world, target)).toBe(4)
  removeEntity(world, target)
  expect(getCooldown(world, target)).toBe(0)
  expect(addInteractable(world, addEntity(world), { text: '' })).toBe(target)
  expect(getCooldown(world, target)).toBe(0)
})

test("an effect's refusal shows in the prompt, and leaves neither costs nor a cooldown", () => {
  const { world, player, coins, lever, give } = leverScene({ cooldown: 5, costs: [FEE] })
  give({ perform: () => refuse('test.stuck', 'Stuck.') })
  expect(getPrompt(world, player, lever)).toMatchObject({ action: 'pull', text: 'Pull', reason: 'test.stuck' })
  expect(interact(world, player, lever).ok).toBe(false)
  expect(coins()).toBe(10)
  expect(getCooldown(world, lever)).toBe(0)
})

test('a gate counts before the latest effect that applies, and each can be removed', () => {
  const { world, player, lever, give } = leverScene()
  const removers = [give({ action: 'gate', gate: true }), give({ action: 'early' }), give({ action: 'late' })]
  give({ action: 'never', gate: true, applies: () => false })
  const actions = [0, 2, 1].map((index) => {
    const { action } = getPrompt(world, player, lever)
    removers[index]()
    return action
  })
  expect(actions).toEqual(['gate', 'late', 'early'])
  expect(getPrompt(world, player, lever).action).toBe('use')
})

test('a gate leaves out the hold, costs, rewards and cooldown of what it guards', () => {
  const rewards = [{ ...FEE, amount: 1 }]
  const { world, player, coins, lever, give } = leverScene({ holdDuration: 2, cooldown: 5, costs: [FEE], rewards })
  give({ gate: true })
  expect(interact(world, player, lever)).toEqual({ ok: true, held: false })
  expect(coins()).toBe(10)
  expect(getCooldown(world, lever)).toBe(0)
})

test('asking again begins a new hold if the action has changed', () => {
  const { world, player, lever, give } = leverScene({ holdDuration: 2 })
  const done = record(world, Interacted)
  interact(world, player, lever)
  give({ holdDuration: 4 })
  interact(world, player, lever)
  expect(getHold(world, player)).toMatchObject({ action: 'pull', endsAt: 4 })
  step(world, 4)
  expect(done).toMatchObject([{ action: 'pull' }])
})

test('an effect may remove its target, and the rewards are still given', () => {
  const { world, player, coins, lever, give } = leverScene({ rewards: [FEE] })
  give({
    check: () => OK,
    perform(_who, target) {
      removeEntity(world, target)
      return OK
    },
  })
  expect(interact(world, player, lever).ok).toBe(true)
  expect(coins()).toBe(13)
})

test('an effect hears of a refused interaction, but not of a check or one out of reach', () => {
  const { world, player, lever, give } = leverScene({ costs: [{ ...FEE, amount: 11 }] })
  const reasons: string[] = []
  give({ refused: (_who, _target, reason) => reasons.push(reason) })
  getPrompt(world, player, lever)
  interact(world, player, lever)
  setPosition(world, player, [9, 0, 0])
  interact(world, player, lever)
  expect(reasons).toEqual(['core.cannot-pay'])
})

test('bad effects throw, and bad answers never pass', () => {
  const { world, player, add, lever, give } = leverScene()
  expect(() => add({ cooldown: -1 })).toThrow(/cooldown.*-1/)
  expect(() => give({ holdDuration: NaN })).toThrow(/holdDuration.*NaN/)
  expect(() => give({ perform: undefined })).toThrow(/perform/)
  for (const effect of [{ perform: (): never => 1 as never }, { check: (): never => undefined as never }]) {
    give(effect)
    expect(interact(world, player, lever)).toMatchObject({ reason: 'core.bad-answer' })
  }
  give({ applies: () => 0 as never })
  expect(() => interact(world, player, lever)).toThrow(/applies.*0/)
})

test('an effect takes a plain bitECS component, and a bad one throws under its own name', () => {
  const { world, player, add } = createScene()
  const effect = { action: 'ring', perform: () => ({ ok: true as const }) }
  const Bell = {}
  const [bell, lever] = [add(), add()]
  addComponent(world, bell, Bell)
  addInteractionEffect(world, Bell, effect)
  expect([bell, lever].map((target) => getPrompt(world, player, target).action)).toEqual(['ring', 'use'])
  const foreign = createComponent(createScene().world, 'test.bell', {})
  expect(() => addInteractionEffect(world, foreign, effect)).toThrow(/^addInteractionEffect: .*another world/)
  expect(() => addInteractionEffect(world, 3 as never, effect)).toThrow(/^addInteractionEffect: .*3/)
})
