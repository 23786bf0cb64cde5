// The stages of a hit that most fighters have no part in: invulnerability, effects, resistances and armour.

import type { Refusal } from '@bitplay/core'
import { statOf } from '@bitplay/core/internal'
import { hasStatSource } from '@bitplay/core/plugin'
import { matchesTag } from '@bitplay/rules'
import { changeAmount, type Hit } from './hit.ts'
import { isUntouchable } from '../health/invulnerability.ts'
import { scaled, stackedFactor } from '../points.ts'
import { bodyOf, INVULNERABLE, type DamageReason } from '../refusals.ts'
import type { CombatState } from '../state.ts'

/** Call it when a stat source or a rule has come or gone. */
export function indexDefended({ defended, defenceStore, invulnerableStore, rules }: CombatState): void {
  const ruleScopes = rules.list.map(({ scope }) => scope)
  defended.cover([defenceStore, invulnerableStore, ...ruleScopes])
}

/** The cheap test that lets a plain hit skip all of this file, and the rules. */
export function mayBeAdjusted(combat: CombatState, target: number, attacker: number): boolean {
  return (
    combat.defended.has(target) ||
    hasStatSource(combat.core.world, target) ||
    (combat.modifiers.bearers.size > 0 && isModified(combat, target, attacker))
  )
}

function isModified(combat: CombatState, target: number, attacker: number): boolean {
  const { bearers } = combat.modifiers
  if (bearers.has(target) || bearers.has(attacker)) return true
  return attacker !== 0 && !combat.living.has(attacker) && bearers.has(bodyOf(combat, attacker))
}

/** Passes `hit.amount` through the target's defences. It asks users' stat sources, which may throw. */
export function applyDefences(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { piercesArmour, piercesInvulnerability } = combat.installed.settings
  const { target, attacker } = hit
  const type = combat.core.tags.names[hit.type]
  if (combat.defended.members.has(target) && isUntouchable(combat, target) && !isAmong(type, piercesInvulnerability)) {
    changeAmount(hit, 'invulnerability', 0)
    return INVULNERABLE
  }
  if (combat.modifiers.bearers.size > 0) {
    applyModifiers(combat, hit, bodyOf(combat, attacker), 'dealt')
    applyModifiers(combat, hit, target, 'taken')
  }
  if (!hasDefence(combat, target) && combat.core.statSources.list.length === 0) return undefined
  applyResistances(combat, hit)
  if (hit.amount > 0 && !isAmong(type, piercesArmour)) applyArmour(combat, hit)
  return undefined
}

function applyModifiers(combat: CombatState, hit: Hit, bearer: number, stage: 'dealt' | 'taken'): void {
  if (!combat.modifiers.bearers.has(bearer)) return
  const { tags } = combat.core
  const lists = combat.effectLists
  const { Effect } = combat.installed
  for (let row = lists.firstOf(bearer); row !== 0; row = lists.next[row]) {
    if (Effect.modifies[row] !== 0 && !tags.matches(hit.type, Effect.modifies[row])) continue
    const factor = stackedFactor(Effect[stage][row], Effect.stacks[row])
    changeAmount(hit, stage, scaled(hit.amount, factor), tags.names[Effect.effect[row]])
  }
}

/** At one tag, the target's own share and its stats add up. Each tag then takes its share of what is left. */
function applyResistances(combat: CombatState, hit: Hit): void {
  const { core } = combat
  for (let id = hit.type; id !== 0 && hit.amount > 0; id = core.tags.parentOf(id)) {
    const tag = core.tags.names[id]
    const share = ownResistance(combat, hit.target, tag) + statOf(core, hit.target, resistStat(combat, tag))
    changeAmount(hit, 'resistance', scaled(hit.amount, Math.max(0, 1 - share)), tag)
  }
}

function applyArmour(combat: CombatState, hit: Hit): void {
  const own = hasDefence(combat, hit.target) ? combat.installed.Defence.armour[hit.target] : 0
  const armour = own + statOf(combat.core, hit.target, 'armour')
  if (armour > 0) changeAmount(hit, 'armour', Math.max(0, hit.amount - armour))
}

function ownResistance(combat: CombatState, body: number, tag: string): number {
  if (!hasDefence(combat, body)) return 0
  const resistances = combat.installed.Defence.resistances[body]
  return Object.hasOwn(resistances, tag) ? resistances[tag] : 0
}

function hasDefence({ defended, defenceStore }: CombatState, body: number): boolean {
  return defended.members.has(body) && defenceStore.has[body] === 1
}

function resistStat({ resistStats }: CombatState, tag: string): string {
  let stat = resistStats.get(tag)
  if (stat === undefined) resistStats.set(tag, (stat = `resist.${tag}`))
  return stat
}

function isAmong(type: string, parents: readonly string[]): boolean {
  for (let i = 0; i < parents.length; i++) if (matchesTag(type, parents[i])) return true
  return false
}
