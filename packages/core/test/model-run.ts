import { deepStrictEqual as same } from 'node:assert'
import * as core from '@bitplay/core'
import { handleOf } from '@bitplay/core/plugin'
import { coreState } from '../src/world.ts'
import { addComponent, addEntity, getAllEntities, query, removeComponent, removeEntity, type World } from 'bitecs'
import { addEntities, newWorld, NO } from './helpers.ts'
import { DEFAULTS, Model, type Values } from './model.ts'

export const CHANGES = [
  'addEntity',
  'removeEntity',
  'destroy',
  'grow',
  'attach',
  'addComponent',
  'write',
  'edit',
  'detach',
  'removeComponent',
  'addRow',
  'writeRow',
  'removeRow',
  'writeResource',
  'random',
  'emit',
] as const

export interface Change {
  kind: (typeof CHANGES)[number]
  who: number
  whom: number
  n: number
  /** Seconds from now. */
  wait: number
  pool: 'parts' | 'loose'
}

export interface Transaction {
  kind: 'transact'
  ending: 'commit' | 'refuse' | 'throw' | 'dryRun'
  commands: Command[]
}

export type Command = Change | Transaction

const Pinged = core.defineEvent('test.pinged', { n: core.i32(), target: core.entity() })
const ABORT = new Error('abort')

function declare(world: World, log: string[]) {
  const fields = (label: string) => ({
    n: core.i32(DEFAULTS.n),
    target: core.entity(),
    due: core.deadline((_, row) => log.push(`${label} ${row} at ${core.getTime(world)}`)),
  })
  const extra = { label: core.tag(), note: core.data<number[]>([]) }
  const thing = core.createComponent(world, 'test.thing', { ...fields('thing'), ...extra })
  return {
    thing,
    parts: core.createPool(world, 'test.parts', fields('parts'), { partOf: thing, blockSize: 2 }),
    loose: core.createPool(world, 'test.loose', fields('loose'), { blockSize: 1 }),
    score: core.createResource(world, 'test.score', fields('score')),
  }
}

/** Applies each command to a world and to the model, and throws where they differ. */
export class Run {
  private readonly model = new Model()
  private readonly fired: string[] = []
  private readonly heard: unknown[] = []
  private readonly views: number[] = []
  private readonly draws: number[] = []
  private readonly twin = newWorld()
  private readonly world
  private readonly tables
  private readonly members

  constructor(debug: boolean) {
    const world = (this.world = newWorld({ debug }))
    this.tables = declare(world, this.fired)
    this.members = handleOf(this.world, this.tables.thing).members()
    core.on(world, Pinged, (payload) => this.heard.push({ ...payload }))
    core.watch(world, this.tables.thing, {
      enter: (eid) => void this.views.push(eid),
      exit: (eid) => this.views.splice(this.views.indexOf(eid), 1),
    })
    for (const eid of addEntities(world, 3)) this.model.add(eid)
  }

  play(command: Command | number): void {
    const { world, model, tables } = this
    if (typeof command === 'number') {
      core.step(world, command)
      same(this.fired.splice(0), model.advance(command))
    } else {
      this.apply(command)
    }
    // What a plain bitECS call did reaches `watch` with the next action.
    core.batch(world, () => {})
    same(this.heard.splice(0), model.settle())
    this.compare()
    same(sorted(this.views), sorted(query(world, [tables.thing])))
  }

  private apply(command: Command): void {
    if (command.kind === 'transact') this.transact(command)
    else this.change(command)
  }

  private transact({ ending, commands }: Transaction): void {
    const before = structuredClone(this.model.state)
    const body = () => {
      for (const command of commands) this.apply(command)
      same(this.heard, [])
      if (ending === 'throw') throw ABORT
      return ending === 'refuse' ? NO : core.OK
    }
    try {
      ;(ending === 'dryRun' ? core.dryRun : core.transact)(this.world, body)
    } catch (error) {
      if (error !== ABORT) throw error
    }
    if (ending !== 'commit') this.model.state = before
  }

  private change({ kind, who, whom, n, wait, pool }: Change): void {
    const { world, model, tables } = this
    const name = model.pick(who)
    const eid = model.idOf(name)
    const values = { n, target: model.pick(whom), due: model.time + wait }
    const given = this.withIds(values)
    const extra = { label: `label.${n}`, note: [n] }
    const holdings = model.of(name)
    const row = holdings[pool].at(whom % holdings[pool].length)
    if (kind === 'addEntity' || eid === 0) return model.add(addEntity(world))
    switch (kind) {
      case 'removeEntity':
        removeEntity(world, eid)
        return void model.ids.delete(name)
      case 'destroy':
        core.destroy(world, eid)
        return void model.state.doomed.add(name)
      case 'grow': {
        const crowd = addEntities(world, 20 + n * 5)
        model.add(crowd.pop()!)
        return crowd.forEach((other) => removeEntity(world, other))
      }
      case 'attach':
        core.attach(world, eid, tables.thing, { ...given, ...extra })
        model.numbered(name).thing = { ...values, ...extra }
        return
      case 'addComponent':
        addComponent(world, eid, tables.thing)
        model.numbered(name).thing ??= { ...DEFAULTS, label: '', note: [] }
        return
      case 'write':
        if (!holdings.thing) return
        core.write(world, eid, tables.thing, { target: given.target, due: given.due, ...extra })
        return void Object.assign(holdings.thing, { target: values.target, due: values.due }, extra)
      case 'edit':
        if (!holdings.thing) return
        core.edit(world, eid, tables.thing)
        tables.thing.n[eid] += n
        holdings.thing.n += n
        return
      case 'detach':
      case 'removeComponent':
        ;(kind === 'detach' ? core.detach : removeComponent)(world, eid, tables.thing)
        return void Object.assign(holdings, { thing: undefined, parts: [] })
      case 'addRow':
        if (pool === 'parts' && !holdings.thing) return
        return void model.numbered(name)[pool].push({ ...values, row: core.addRow(world, eid, tables[pool], given) })
      case 'writeRow':
        if (!row) return
        core.write(world, row.row, tables[pool], given)
        return void Object.assign(row, values)
      case 'removeRow':
        if (!row) return
        core.removeRow(world, row.row, tables[pool])
        return void holdings[pool].splice(holdings[pool].indexOf(row), 1)
      case 'writeResource':
        core.writeResource(world, tables.score, given)
        model.state.score = values
        return
      case 'random':
        return same(core.random(world), (this.draws[model.state.draws++] ??= core.random(this.twin)))
      case 'emit':
        core.emit(world, Pinged, { n, target: given.target })
        model.state.events.push({ n, target: values.target })
    }
  }

  private withIds<V extends Values>(values: V): V {
    return { ...values, target: this.model.idOf(values.target) }
  }

  private compare(): void {
    const { world, model, tables } = this
    same(sorted(getAllEntities(world)), sorted(model.ids.values()))
    for (const [name, eid] of model.ids) {
      const { thing, serial, ...rows } = model.of(name)
      same(core.has(world, eid, tables.thing) && core.read(world, eid, tables.thing), !!thing && this.withIds(thing))
      same(core.getSerial(world, eid), serial)
      for (const pool of ['parts', 'loose'] as const) {
        const actual = core.getRows(world, eid, tables[pool]).map((row) => {
          same(core.getRowOwner(world, row, tables[pool]), eid)
          return { ...core.read(world, row, tables[pool]), row }
        })
        const expected = rows[pool].map((row) => this.withIds(row))
        same(actual, expected)
      }
    }
    const things = sorted([...model.ids].filter(([name]) => model.of(name).thing).map(([, eid]) => eid))
    same(sorted(query(world, [tables.thing])), things)
    same(sorted(this.members.toArray()), things)
    same(core.readResource(world, tables.score), this.withIds(model.state.score))
    same(coreState(world).deadlines.heap.size, model.deadlines().length)
  }
}

function sorted(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b)
}
