import { onAnyEvent, timeSteps } from '@bitplay/core/plugin'
import { getTime, HitExplained, on, SpawnExplained, type Payload } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { nameOf, showValue } from './words.ts'

/** One thing that happened. */
export interface Entry {
  readonly title: string
  readonly details: string
}

/** The explanations have a tab of their own, and a package's private events tell a user nothing. */
const UNLISTED = /^(debug|private)\./
const KEPT_EVENTS = 200
const KEPT_EXPLANATIONS = 50
/** So many of a spawn's starts are shown, best first. */
const SHOWN_STARTS = 12
/** Times are averaged over so many steps, since a browser's timer is coarser than most systems are long. */
const STEPS_IN_A_MEAN = 60

/** What a world has done lately. It runs while the inspector is mounted, so that one can open that after the fact. */
export class Recorder {
  /** Oldest first. They are put into words only when shown, as a battle has thousands. */
  readonly events: { time: number; name: string; payload: object }[] = []
  readonly explanations: Entry[] = []
  /** By part of a step: its mean milliseconds. */
  times: ReadonlyMap<string, number> = new Map()
  readonly stop: () => void
  private sums = new Map<string, number>()
  private steps = 0

  constructor(private readonly world: World) {
    const stops = [
      onAnyEvent(world, (payload, name) => {
        if (!UNLISTED.test(name)) keep(this.events, { time: getTime(world), name, payload }, KEPT_EVENTS)
      }),
      on(world, HitExplained, (hit) => keep(this.explanations, this.describeHit(hit), KEPT_EXPLANATIONS)),
      on(world, SpawnExplained, (spawn) => keep(this.explanations, this.describeSpawn(spawn), KEPT_EXPLANATIONS)),
      timeSteps(world, (part, milliseconds) => this.addTime(part, milliseconds)),
    ]
    this.stop = () => stops.forEach((stop) => stop())
  }

  private addTime(part: string, milliseconds: number): void {
    this.sums.set(part, (this.sums.get(part) ?? 0) + milliseconds)
    if (part !== 'links') return
    const isWhole = ++this.steps === STEPS_IN_A_MEAN
    if (isWhole || this.times.size === 0)
      this.times = new Map([...this.sums].map(([name, sum]) => [name, sum / this.steps]))
    if (isWhole) [this.sums, this.steps] = [new Map(), 0]
  }

  private describeHit({ target, attacker, amount, type, text }: Payload<typeof HitExplained>): Entry {
    const { world } = this
    const from = attacker === 0 ? '' : ` from ${nameOf(world, attacker)}`
    return this.entry(`hit of ${showValue(amount)}${type && ` ${type}`} on ${nameOf(world, target)}${from}`, text)
  }

  private describeSpawn({ who, start, starts }: Payload<typeof SpawnExplained>): Entry {
    const { world } = this
    const ranked = starts.toSorted(
      (a, b) => +(b.start === start) - +(a.start === start) || +!b.ruledOut - +!a.ruledOut || b.score - a.score,
    )
    const lines = ranked
      .slice(0, SHOWN_STARTS)
      .map(({ start: eid, ruledOut, score, points, terms, seenBy, vetoedBy, endangeredBy }) => {
        const verdict = eid === start ? 'chosen' : (ruledOut ?? 'as good')
        const causes = [vetoedBy, endangeredBy, ...seenBy.map((enemy) => `seen by ${nameOf(world, enemy)}`)].filter(
          Boolean,
        )
        const parts = [...Object.entries(points), ...terms.map((term) => [term.name, term.points] as const)].filter(
          ([, n]) => n !== 0,
        )
        const sum = parts.map(([name, n]) => `${name} ${showValue(n)}`).join(', ')
        return `${nameOf(world, eid)}: ${[verdict, ...causes].join(', ')}; score ${showValue(score)}${sum && ` (${sum})`}`
      })
    if (starts.length > SHOWN_STARTS) lines.push(`and ${starts.length - SHOWN_STARTS} more`)
    return this.entry(`spawn of ${nameOf(world, who)} at ${nameOf(world, start)}`, lines.join('\n'))
  }

  private entry(title: string, details: string): Entry {
    return { title: `${getTime(this.world).toFixed(2)} s  ${title}`, details }
  }
}

function keep<T>(list: T[], entry: T, most: number): void {
  if (list.push(entry) > most) list.shift()
}
