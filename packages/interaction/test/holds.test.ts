import {
  addCharacter,
  attach,
  createComponent,
  getTime,
  OK,
  on,
  runExchange,
  setCharacter,
  setInPlay,
  setPosition,
  step,
} from '@bitplay/core'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addInteractionEffect,
  cancelHold,
  getHold,
  HoldCancelled,
  HoldStarted,
  interact,
  Interacted,
  requestCancelHold,
  setInteractableEnabled,
} from '../src/index.ts'
import { createScene, FEE, record, type Scene } from './helpers.ts'

test('a hold has progress, and goes through and pays at its exact stamp', () => {
  const { world, player, coins, add } = createScene()
  const target = add({ holdDuration: 2, costs: [FEE] })
  const started = record(world, HoldStarted)
  const times: number[] = []
  on(world, Interacted, () => times.push(getTime(world)))
  expect(interact(world, player, target)).toEqual({ ok: true, held: true })
  step(world, 0.5)
  interact(world, player, target)
  expect(getHold(world, player)).toEqual({ target, action: 'use', progress: 0.25, endsAt: 2 })
  expect(coins()).toBe(10)
  step(world, 20)
  expect(times).toEqual([2])
  expect(coins()).toBe(7)
  expect(getHold(world, player)).toBeUndefined()
  expect(started).toMatchObject([{ player, target, endsAt: 2 }])
})

const BREAKS: [string, string, (scene: Scene, target: number) => unknown][] = [
  ['leaving', 'interaction.out-of-range', ({ world, player }) => setPosition(world, player, [9, 0, 0])],
  ['a call', 'interaction.cancelled', ({ world, player }) => cancelHold(world, player)],
  ['a request', 'interaction.cancelled', ({ world, player }) => requestCancelHold(world, player)],
  [
    'another hold',
    'interaction.cancelled',
    ({ world, player, add }) => interact(world, player, add({ holdDuration: 99 })),
  ],
  [
    'a new character',
    'interaction.cancelled',
    ({ world, player }) => setCharacter(world, player, addCharacter(world, addEntity(world))),
  ],
  ['disabling', 'interaction.disabled', ({ world }, target) => setInteractableEnabled(world, target, false)],
  [
    'spending the fee',
    'core.cannot-pay',
    ({ world, player }) => runExchange(world, player, { costs: [FEE, FEE, FEE] }),
  ],
  [
    'a death, however short',
    'core.out-of-play',
    ({ world, player }) => [false, true].map((inPlay) => setInPlay(world, player, inPlay)),
  ],
  ['a target whose id is reused', 'core.no-entity', ({ world, add }, target) => [removeEntity(world, target), add()]],
]

test.each(BREAKS)('%s cancels a hold, in short steps and in one long one', (_name, reason, disturb) => {
  for (const steps of [1, 10]) {
    const scene = createScene()
    const { world, player } = scene
    const target = scene.add({ holdDuration: 2, costs: [FEE] })
    const cancelled = record(world, HoldCancelled)
    const used = record(world, Interacted)
    interact(world, player, target)
    disturb(scene, target)
    for (let i = 0; i < steps; i++) step(world, 5 / steps)
    expect(cancelled).toMatchObject([{ reason, player }])
    expect(used).toEqual([])
  }
})

test('coming back into range does not bring a hold back', () => {
  const { world, player, add } = createScene()
  interact(world, player, add({ holdDuration: 2 }))
  setPosition(world, player, [9, 0, 0])
  step(world, 0.1)
  setPosition(world, player, [0, 0, 0])
  expect(cancelHold(world, player)).toMatchObject({ reason: 'interaction.not-holding' })
})

test('a hold that could not go through does not begin', () => {
  const { world, player, add } = createScene()
  expect(interact(world, player, add({ holdDuration: 2, costs: [{ ...FEE, amount: 11 }] })).ok).toBe(false)
  expect(getHold(world, player)).toBeUndefined()
})

test('a hold never ends in another action than it began with', () => {
  const { world, player, add } = createScene()
  const Lever = createComponent(world, 'test.lever', {})
  let action = 'raise'
  addInteractionEffect(world, Lever, {
    action,
    prompt: () => ({ action, text: '' }),
    check: () => OK,
    perform: () => OK,
  })
  const cancelled = record(world, HoldCancelled)
  interact(world, player, attach(world, add({ holdDuration: 1 }), Lever))
  action = 'lower'
  step(world, 1)
  expect(cancelled).toMatchObject([{ action: 'raise', reason: 'interaction.changed' }])
})
