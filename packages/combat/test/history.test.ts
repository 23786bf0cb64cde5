import { attach, createComponent, f64, text } from '@bitplay/core'
import { handleOf, packed } from '@bitplay/core/plugin'
import { addEntity } from 'bitecs'
import { expect, it } from 'vitest'
import { HEALTH } from '../src/components.ts'
import { HitHistory } from '../src/credit/history.ts'
import { createBattle } from './fixture.ts'

it.each(Object.keys(HEALTH))('attackers are remembered with more packed fields before %s', (name) => {
  const extra = { stamp: packed(f64(7)), label: packed(text()) }
  const entries = Object.entries(HEALTH).flatMap((entry) =>
    entry[0] === name ? [...Object.entries(extra), entry] : [entry],
  )
  const world = createBattle()
  const Wider = createComponent(world, 'test.health', Object.fromEntries(entries) as typeof HEALTH & typeof extra)
  const handle = handleOf(world, Wider)
  const history = new HitHistory(handle, { keep() {}, list: () => [], forget() {} } as never)
  const eid = attach(world, addEntity(world), Wider)
  for (const [time, playerId] of [1, 2, 3, 4, 5, 3].entries()) history.note(eid, playerId, time)

  expect(history.attackersOf(eid).map(({ playerId, time }) => `${playerId}@${time}`)).toEqual([
    '3@5',
    '5@4',
    '4@3',
    '2@1',
  ])
  expect(history.lastHitAt(eid)).toBe(5)
  expect([0, 1, 2, 3].map((slot) => handle.column(`attackedAt${slot as 0}`).get(eid))).toEqual([5, 4, 3, 1])
  history.forgetAttackers(eid)
  expect([handle.column('stamp').get(eid), handle.column('label').get(eid)]).toEqual([7, 0])
})
