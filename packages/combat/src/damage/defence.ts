// The stages of a hit that most fighters have no part in: invulnerability, effects, resistances and armour.

import { explainStat, getStat, tagName, type Refusal, type StatTerm } from '@bitplay/core'
import { damageAfterArmour, damageAfterEffect, damageAfterResistance, isPiercing, matchesTag } from '@bitplay/rules'
import type { World } from 'bitecs'
import { isBodyInvulnerable } from '../health/invulnerability.ts'
import { bodyOf, INVULNERABLE, type DamageReason } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { changeAmount, type Hit } from './hit.ts'
import { askRules } from './rules.ts'

/** The cheap test that lets most hits skip `applyDefences`. */
export function mayBeDefended(combat: CombatState, target: number): boolean {
  return combat.modifiers.size > 0 || combat.defended.has(target) || combat.view.statSources.concerns(target)
}

/** Passes `hit.amount` through the target's defences, and the rules between them. It runs users' code, which may throw. */
export function applyDefences(combat: CombatState, hit: Hit, mark: number): Refusal<DamageReason> | undefined {
  return (
    askRules(combat, hit, 'invulnerability', mark) ??
    applyInvulnerability(combat, hit) ??
    askRules(combat, hit, 'dealt', mark) ??
    applyModifiers(combat, hit, 'dealt') ??
    askRules(combat, hit, 'taken', mark) ??
    applyModifiers(combat, hit, 'taken') ??
    askRules(combat, hit, 'resistance', mark) ??
    applyResistances(combat, hit) ??
    askRules(combat, hit, 'armour', mark) ??
    applyArmour(combat, hit)
  )
}

function applyInvulnerability(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  if (!isBodyInvulnerable(combat, hit.target)) return undefined
  if (isPiercing(tagName(combat.world, hit.type), combat.installed.settings.piercesInvulnerability)) return undefined
  changeAmount(hit, 'invulnerability', 0)
  return INVULNERABLE
}

function mayHaveStats({ defence, view }: CombatState, body: number): boolean {
  return defence.has(body) || view.statSources.concerns(body)
}

function applyModifiers(combat: CombatState, hit: Hit, stage: 'dealt' | 'taken'): undefined {
  if (combat.modifiers.size === 0) return
  const { world, effects } = combat
  const { Effect } = combat.installed
  const bearer = stage === 'dealt' ? bodyOf(combat, hit.attacker) : hit.target
  for (let row = effects.first(bearer); row !== 0; row = effects.next(row)) {
    if (Effect.dormant[row] === 1) continue
    const modifies = Effect.modifies[row]
    if (modifies !== 0 && !matchesTag(tagName(world, hit.type), tagName(world, modifies))) continue
    const amount = damageAfterEffect(hit.amount, Effect[stage][row], Effect.stacks[row])
    changeAmount(hit, stage, amount, tagName(world, Effect.effect[row]))
  }
}

/** At one tag, the target's own share and its stats add up. Each tag then takes its share of what is left. */
function applyResistances(combat: CombatState, hit: Hit): undefined {
  if (hit.type === 0 || !mayHaveStats(combat, hit.target)) return
  for (const { tag, stat } of combat.resistedTags.get(hit.type) ?? listResistedTags(combat, hit.type)) {
    if (hit.amount === 0) return
    const own = ownResistance(combat, hit.target, tag)
    const amount = damageAfterResistance(hit.amount, getStat(combat.world, hit.target, stat, own))
    changeAmount(hit, 'resistance', amount, tag, hit.steps && listTerms(combat.world, hit.target, stat, own))
  }
}

function applyArmour(combat: CombatState, hit: Hit): undefined {
  const { world, defence, installed } = combat
  if (!(hit.amount > 0) || !mayHaveStats(combat, hit.target)) return
  if (isPiercing(tagName(world, hit.type), installed.settings.piercesArmour)) return
  const own = defence.has(hit.target) ? installed.Defence.armour[hit.target] : 0
  const amount = damageAfterArmour(hit.amount, getStat(world, hit.target, 'armour', own))
  changeAmount(hit, 'armour', amount, '', hit.steps && listTerms(world, hit.target, 'armour', own))
}

/** For `explainDamage`. */
function listTerms(world: World, body: number, stat: string, own: number): readonly StatTerm[] | undefined {
  const { terms } = explainStat(world, body, stat)
  if (terms.length === 0) return undefined
  return own === 0 ? terms : [{ name: 'own', add: own, multiply: 1 }, ...terms]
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
