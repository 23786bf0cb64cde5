import type { Vec3 } from '@bitplay/rules'
import type { DamageHit } from './rules.ts'
import { NO_DIRECTION } from './direction.ts'

/** One stage's part in a hit. */
export interface DamageStep {
  /** In the order of the pipeline. */
  readonly stage:
    | 'friendly-fire'
    | 'invulnerability'
    | 'dealt'
    | 'taken'
    | 'resistance'
    | 'armour'
    | 'rule'
    | 'shield'
    | 'health'
  /** The tag of the effect or resistance, or the name of the rule's function; otherwise `''`. */
  readonly name: string
  /** The points that reached it. */
  readonly before: number
  /** The points that it passed on. After `health`, that is the overkill. */
  readonly after: number
}

/** A hit on its way through the pipeline. A world reuses one, so that hits allocate nothing. Tags are ids here. */
export class Hit {
  target = 0
  /** Points; each stage of `judgeHit` may change it. */
  amount = 0
  type = 0
  source = 0
  /** Who stands behind the source, with its team and its player's id. */
  attacker = 0
  team = 0
  playerId = 0
  direction: Readonly<Vec3> | undefined = undefined
  /** Where the stages leave their steps while `explainDamage` runs. */
  steps: DamageStep[] | undefined = undefined

  /** From here on, what `judgeHit` found. This one: it comes from the target itself, or from its side. */
  friendly = false
  healthLost = 0
  healthLeft = 0
  shieldLost = 0
  shieldLeft = 0

  /** What users' rules are shown. */
  readonly shown: { -readonly [Key in keyof DamageHit]: DamageHit[Key] } = {
    target: 0,
    amount: 0,
    type: '',
    source: 0,
    attacker: 0,
    attackerPlayerId: '',
    direction: NO_DIRECTION,
  }
  /** For the hits that a rule deals or checks while it is asked about this one. */
  inner: Hit | undefined = undefined
}

/** How a stage changes a hit, so that an explanation cannot differ from the real thing. */
export function changeAmount(hit: Hit, stage: DamageStep['stage'], amount: number, name = ''): void {
  if (hit.steps !== undefined && amount !== hit.amount)
    hit.steps.push({ stage, name, before: hit.amount, after: amount })
  hit.amount = amount
}
