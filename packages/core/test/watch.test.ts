import * as core from '@bitplay/core'
import * as ecs from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { newWorld, NO } from './helpers.ts'

/** A world whose `watch` is held to what bitECS itself says. */
class Watched {
  readonly world = newWorld()
  readonly Thing = core.createComponent(this.world, 'test.thing', { n: core.u8() })
  readonly faults: string[] = []
  /** By id: a name for its latest entity, which is never reused. */
  readonly names = new Map<number, object>()
  readonly views = new Map<number, object | undefined>()
  /** What the watcher's next calls do. */
  readonly replies: Command[] = []

  constructor() {
    const { world, Thing, names, views, faults } = this
    core.watch(world, Thing, {
      enter: (eid) => {
        const name = names.get(eid)
        if (views.has(eid) || !this.holds(eid)) faults.push(`an extra enter of ${eid}`)
        views.set(eid, name)
        this.reply()
        return name
      },
      exit: (eid, name) => {
        if (!views.delete(eid) || (this.holds(eid) && names.get(eid) === name)) faults.push(`an extra exit of ${eid}`)
        this.reply()
      },
    })
  }

  holds(eid: number): boolean {
    return ecs.entityExists(this.world, eid) && ecs.hasComponent(this.world, eid, this.Thing)
  }

  play({ change, who, inner = [] }: Command): void {
    const living = [...this.names.keys()].filter((one) => ecs.entityExists(this.world, one))
    const eid = living.at(who % living.length)
    if (eid === undefined) CHANGES.addEntity(this)
    else CHANGES[change](this, eid, () => inner.forEach((command) => this.play(command)))
  }

  private reply(): void {
    const command = this.replies.shift()
    if (command) this.play(command)
  }
}

const CHANGES = {
  addEntity: ({ world, names }: Watched) => names.set(ecs.addEntity(world), {}),
  removeEntity: ({ world }, eid) => ecs.removeEntity(world, eid),
  destroy: ({ world }, eid) => core.destroy(world, eid),
  attach: ({ world, Thing }, eid) => core.attach(world, eid, Thing),
  detach: ({ world, Thing }, eid) => core.detach(world, eid, Thing),
  addComponent: ({ world, Thing }, eid) => ecs.addComponent(world, eid, Thing),
  removeComponent: ({ world, Thing }, eid) => ecs.removeComponent(world, eid, Thing),
  // A new prefab each time, since bitECS throws for one that has lost an instance.
  inherit({ world, Thing, names }, eid) {
    const prefab = ecs.addPrefab(world)
    names.delete(prefab)
    ecs.addComponent(world, prefab, Thing)
    ecs.addComponent(world, eid, ecs.IsA(prefab))
  },
  query: ({ world, Thing }) => ecs.query(world, [Thing]),
  batch: ({ world }, _, inner) => core.batch(world, inner),
  commit: ({ world }, _, inner) => core.transact(world, inner),
  refuse: ({ world }, _, inner) => core.transact(world, () => (inner(), NO)),
} satisfies Record<string, (watched: Watched, eid: number, inner: () => void) => unknown>

interface Command {
  change: keyof typeof CHANGES
  who: number
  inner?: Command[]
}

const simple = { change: fc.constantFrom(...(Object.keys(CHANGES) as Command['change'][])), who: fc.nat(3) }
const commands = fc.array(fc.record({ ...simple, inner: fc.array(fc.record(simple), { maxLength: 4 }) }), {
  maxLength: 40,
  size: 'max',
})

test('watch tells of each coming and going once, whatever bitECS calls, rollbacks and the watcher itself do', () => {
  const agrees = fc.property(commands, commands, (script, replies) => {
    const watched = new Watched()
    watched.replies.push(...replies)
    for (const command of script) watched.play(command)
    core.step(watched.world, 0)
    expect(watched.faults).toEqual([])
    expect(watched.views).toEqual(new Map([...watched.names].filter(([eid]) => watched.holds(eid))))
  })
  expect(() => fc.assert(agrees, { seed: 1, numRuns: 500 })).not.toThrow()
})
