import {
  advanceClock,
  batch,
  emit,
  findPlayer,
  getPlayerId,
  RequestFailed,
  setInput,
  step,
  type Fields,
} from '@bitplay/core'
import type { Call, Engine } from '@bitplay/core/engine'
import { getEpoch } from '@bitplay/core/plugin'
import { findGoing, listSavedEntities } from '@bitplay/save/engine'

/** A value that JSON carries whole. A number that it would change is `{ number }`, and a `data` field's is `{ json }`. */
type PortableValue = string | number | boolean | { number: string } | { json: unknown } | { entity: number }

/** A call that means the same in every equal world: a player is its id, and an entity its rank by age, from 1. */
export type PortableCall =
  | Extract<Call, { dt: number }>
  | {
      readonly kind: Exclude<Call, { dt: number }>['kind']
      readonly player: string
      readonly name: string
      readonly values: Readonly<Record<string, PortableValue>>
    }

/** The fields of what a call names, or `undefined` if this world has no such thing. */
export function fieldsOf(
  engine: Engine,
  { kind, name }: Pick<Exclude<Call, { dt: number }>, 'kind' | 'name'>,
): Fields | undefined {
  const isRequest = kind === 'request' || kind === 'remoteRequest'
  return isRequest ? engine.requests.get(name)?.request.fields : engine.inputs.get(name)?.input.fields
}

/** Entities as a save numbers them. Serials would not do, since a load shifts those that come after it. */
export function listByAge(engine: Engine): Uint32Array {
  const going = findGoing(engine)
  return listSavedEntities(engine).filter((eid) => !going.has(eid))
}

export function toPortable(engine: Engine, call: Call): PortableCall {
  if ('dt' in call) return call
  const values: Record<string, PortableValue> = {}
  for (const [name, { kind }] of Object.entries(fieldsOf(engine, call) ?? {})) {
    const value = call.values[name]
    if (value === undefined) continue
    if (kind === 'entity') values[name] = { entity: value === 0 ? 0 : listByAge(engine).indexOf(value as number) + 1 }
    else if (kind === 'data') values[name] = { json: value }
    else if (Object.is(value, -0)) values[name] = { number: '-0' }
    else if (typeof value === 'number' && !Number.isFinite(value)) values[name] = { number: String(value) }
    else values[name] = value as PortableValue
  }
  return { kind: call.kind, player: getPlayerId(engine.world, call.player), name: call.name, values }
}

function fromPortable(engine: Engine, value: PortableValue): unknown {
  if (typeof value !== 'object' || value === null) return value
  if ('entity' in value) return listByAge(engine)[value.entity - 1] ?? 0
  return 'number' in value ? Number(value.number) : value.json
}

/** Makes a call again, in this world. It throws what the game's own code throws. */
export function perform(engine: Engine, call: PortableCall): void {
  const { world } = engine
  if ('dt' in call) return (call.kind === 'step' ? step : advanceClock)(world, call.dt)
  const player = findPlayer(world, call.player)
  const values = Object.fromEntries(Object.entries(call.values).map(([key, one]) => [key, fromPortable(engine, one)]))
  if (call.kind === 'sample') return batch(world, () => engine.runInput(player, call.name, values))
  if (call.kind === 'setInput' || call.kind === 'stopInput')
    return void setInput(
      world,
      player,
      engine.inputs.get(call.name)!.input,
      call.kind === 'setInput' ? values : undefined,
    )
  batch(world, () => {
    const result = engine.answerRequest(player, call.name, values)
    if (result.ok || call.kind !== 'request') return
    emit(world, RequestFailed, { player, request: call.name, reason: result.reason, message: result.message })
  })
}

/** The calls that give a world, which has just loaded this one's state, the controls that are held down here. */
export function listHeldInputs(engine: Engine): PortableCall[] {
  return [...engine.prediction.inputs].flatMap(([name, { held }]) =>
    [...held]
      .filter(([player, { epoch }]) => getEpoch(engine.world, player) === epoch)
      .map(([player, { values }]) => toPortable(engine, { kind: 'setInput', player, name, values })),
  )
}

export function releaseInputs({ prediction }: Engine): void {
  for (const { held } of prediction.inputs.values()) held.clear()
}

/** For a sentence, such as `game.buy of "ada"`. */
export function describeCall(call: PortableCall): string {
  return 'dt' in call ? `a step of ${call.dt} s` : `${call.name} of ${JSON.stringify(call.player)}`
}
