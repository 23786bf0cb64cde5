// The stages of a hit that most fighters have no part in: invulnerability, effects, resistances and armour.

import { explainStat, getStat, tagName, type Refusal, type StatPart } from '@bitplay/core'
import { damageAfterArmour, damageAfterEffect, damageAfterResistance, isPiercing, matchesTag } from '@bitplay/rules'
import type { World } from 'bitecs'
import { isBodyInvulnerable } from '../health/invulnerability.ts'
import { bodyOf, INVULNERABLE, type DamageReason } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { changeAmount, type Hit } from './hit.ts'

/** The cheap test that lets most hits skip `applyDefences`. */
export function mayBeDefended(combat: CombatState, target: number): boolean {
  return combat.modifiers.size > 0 || combat.defended.has(target) || combat.view.statSources.concerns(target)
}

/** Passes `hit.amount` through the target's defences. It asks users' stat sources, which may throw. */
export function applyDefences(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { piercesArmour, piercesInvulnerability } = combat.installed.settings
  const { target } = hit
  const type = tagName(combat.world, hit.type)
  if (isBodyInvulnerable(combat, target) && !isPiercing(type, piercesInvulnerability)) {
    changeAmount(hit, 'invulnerability', 0)
    return INVULNERABLE
  }
  if (combat.modifiers.size > 0) {
    applyModifiers(combat, hit, bodyOf(combat, hit.attacker), 'dealt')
    applyModifiers(combat, hit, target, 'taken')
  }
  if (!combat.defence.has(target) && !combat.view.statSources.concerns(target)) return undefined
  if (hit.type !== 0) applyResistances(combat, hit)
  if (hit.amount > 0 && !isPiercing(type, piercesArmour)) applyArmour(combat, hit)
  return undefined
}

function applyModifiers(combat: CombatState, hit: Hit, bearer: number, stage: 'dealt' | 'taken'): void {
  const { world, effects } = combat
  const { Effect } = combat.installed
  for (let row = effects.first(bearer); row !== 0; row = effects.next(row)) {
    const modifies = Effect.modifies[row]
    if (modifies !== 0 && !matchesTag(tagName(world, hit.type), tagName(world, modifies))) continue
    const amount = damageAfterEffect(hit.amount, Effect[stage][row], Effect.stacks[row])
    changeAmount(hit, stage, amount, tagName(world, Effect.effect[row]))
  }
}

/** At one tag, the target's own share and its stats add up. Each tag then takes its share of what is left. */
function applyResistances(combat: CombatState, hit: Hit): void {
  for (const { tag, stat } of combat.resistedTags.get(hit.type) ?? listResistedTags(combat, hit.type)) {
    if (hit.amount === 0) return
    const own = ownResistance(combat, hit.target, tag)
    const amount = damageAfterResistance(hit.amount, own + getStat(combat.world, hit.target, stat))
    changeAmount(hit, 'resistance', amount, tag, hit.steps && listParts(combat.world, hit.target, stat, own))
  }
}

function applyArmour({ world, defence, installed }: CombatState, hit: Hit): void {
  const own = defence.has(hit.target) ? installed.Defence.armour[hit.target] : 0
  const amount = damageAfterArmour(hit.amount, own + getStat(world, hit.target, 'armour'))
  changeAmount(hit, 'armour', amount, '', hit.steps && listParts(world, hit.target, 'armour', own))
}

/** For `explainDamage`. */
function listParts(world: World, body: number, stat: string, own: number): StatPart[] | undefined {
  const parts = explainStat(world, body, stat)
  if (parts.length === 0) return undefined
  return own === 0 ? parts : [{ name: 'own', amount: own }, ...parts]
}

function ownResistance({ defence, installed }: CombatState, body: number, tag: string): number {
  if (!defence.has(body)) return 0
  const resistances = installed.Defence.resistances[body]
  return Object.hasOwn(resistances, tag) ? resistances[tag] : 0
}

function listResistedTags({ world, resistedTags }: CombatState, type: number): { tag: string; stat: string }[] {
  const words = tagName(world, type).split('.')
  const tags = words.map((_, dropped) => words.slice(0, words.length - dropped).join('.'))
  const resisted = tags.map((tag) => ({ tag, stat: `resist.${tag}` }))
  resistedTags.set(type, resisted)
  return resisted
}
