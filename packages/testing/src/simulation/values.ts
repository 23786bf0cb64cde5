import { distanceBetween, getPlayer, getPosition, getSerial, type Field, type Fields } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { sortBySerial } from '@bitplay/core/plugin'
import { getAllEntities, type World } from 'bitecs'
import type { Dice } from './dice.ts'

const ODD_TEXTS = ['', 'nothing', '__proto__', 'ünï çödé']
const ODD_JSON = [null, 0, -1, '', true, [], {}, [0, 0, 0], { a: [1] }]
/** Draws, of which the first that fits a field is taken. */
const TRIES = 8

/** Draws values that fit their fields: mostly ones that a player could mean, and now and then extreme ones. */
export class Values {
  private readonly entities: number[]
  private readonly own: number[]
  /** What has been looked up, for the world stays as it is while values are drawn. */
  private readonly found = new Map<string, { all: unknown[]; alike: unknown[] }>()
  private nearest: number[] | undefined

  constructor(
    private readonly world: World,
    private readonly player: number,
    private readonly dice: Dice,
  ) {
    this.entities = sortBySerial(
      world,
      getAllEntities(world).filter((eid) => getSerial(world, eid) > 0),
    )
    this.own = this.entities.filter((eid) => getPlayer(world, eid) === player)
  }

  draw(fields: Fields): Record<string, unknown> {
    return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, this.drawFitting(name, field)]))
  }

  private drawFitting(name: string, field: Field): unknown {
    for (let i = 0; i < TRIES; i++) {
      const value = this.drawAny(name, field)
      if (value !== undefined && field.check.test(value)) return value
    }
    return field.initial
  }

  private drawAny(name: string, field: Field): unknown {
    const { dice } = this
    const { kind, choices, initial } = field
    if (kind === 'entity') return this.drawEntity()
    if (kind === 'bool') return dice.chance(0.5)
    if (choices) return dice.pick(choices)
    if (dice.chance(kind === 'data' ? 0.6 : 0.1)) return initial
    if (kind === 'data') return dice.chance(0.5) ? this.findInWorld(name, field) : dice.pick(ODD_JSON)
    if (kind === 'tag' || kind === 'text') {
      if (dice.chance(0.1)) return dice.pick(ODD_TEXTS)
      return dice.chance(0.5) ? this.findInWorld(name, field) : dice.pick(engineOf(this.world).tagNames)
    }
    return dice.chance(kind === 'f64' ? 0.6 : 0.3) ? this.findInWorld(name, field) : this.drawNumber(field)
  }

  private drawEntity(): number | undefined {
    const { world, player, dice } = this
    if (dice.chance(0.05)) return 0
    if (dice.chance(0.5)) return dice.pick(this.own)
    const at = getPosition(world, player)
    if (!at || dice.chance(0.5)) return dice.pick(this.entities)
    const away = (eid: number): number => distanceBetween(at, getPosition(world, eid)!)
    this.nearest ??= this.entities
      .filter((eid) => !this.own.includes(eid) && getPosition(world, eid))
      .sort((a, b) => away(a) - away(b))
      .slice(0, 3)
    return dice.pick(this.nearest)
  }

  private drawNumber(field: Field): number {
    const { dice } = this
    const isWhole = !['f32', 'f64', 'deadline'].includes(field.kind)
    const [low, high] = limitsOf(field, isWhole)
    if (dice.chance(0.1)) return dice.pick([low, high])
    const reach = dice.pick([1, 5, 5, 100])
    const middle = Math.min(Math.max(0, low), high)
    const [from, to] = [Math.max(low, middle - reach), Math.min(high, middle + reach)]
    return isWhole ? dice.int(from, to) : dice.real(from, to)
  }

  /** A value that the state holds in a field of this kind, such as a stack's id. Those of the same name come first. */
  private findInWorld(name: string, { kind }: Field): unknown {
    const { dice } = this
    const isOwn = dice.chance(0.6)
    const key = `${name} ${kind} ${isOwn}`
    if (!this.found.has(key)) this.found.set(key, this.listValues(name, kind, isOwn ? this.own : [0, ...this.entities]))
    const { all, alike } = this.found.get(key)!
    return dice.pick(alike.length > 0 && dice.chance(0.8) ? alike : all)
  }

  private listValues(name: string, kind: Field['kind'], holders: number[]): { all: unknown[]; alike: unknown[] } {
    const cells = engineOf(this.world).tables.flatMap((table) => {
      const columns = table.columns.filter(({ field }) => field.kind === kind && !field.local)
      const rows = columns.length > 0 ? holders.flatMap((eid) => table.rowsOf(eid)) : []
      return columns.flatMap((column) => rows.map((row) => ({ column, row })))
    })
    const alike = cells.filter(
      ({ column }) => column.name === name || (column.name === 'id' && column.store.name.includes(name)),
    )
    const valueOf = ({ column, row }: (typeof cells)[number]): unknown => column.decode(column.get(row))
    return { all: cells.map(valueOf), alike: alike.map(valueOf) }
  }
}

const limits = new WeakMap<Field, number[]>()

function limitsOf(field: Field, isWhole: boolean): number[] {
  if (!limits.has(field)) limits.set(field, [findLimit(field, -1, isWhole), findLimit(field, 1, isWhole)])
  return limits.get(field)!
}

const GREATEST_POWER_OF_TWO = Number.MAX_VALUE / (2 - Number.EPSILON)

/** The least or the greatest finite number that a field takes. It tells only whether one fits, so this halves the gap. */
function findLimit({ check, initial }: Field, direction: number, isWhole: boolean): number {
  let fits = Number.isFinite(initial) ? (initial as number) : 0
  for (let gap = GREATEST_POWER_OF_TWO; gap >= (isWhole ? 1 : 1e-9); gap /= 2) {
    const further = fits + direction * gap
    if (Number.isFinite(further) && check.test(further)) fits = further
  }
  return fits
}
