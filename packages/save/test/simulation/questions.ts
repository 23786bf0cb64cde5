import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import * as match from '@bitplay/match'
import { anyRecipe } from './actions/economy.ts'
import { REVERSIBLE } from './actions/index.ts'
import type { Move } from './move.ts'

const anyone = (m: Move) => m.dead() ?? m.player()
const holder = (m: Move) => m.having(m.game.parts.inventory.Inventory)
const usable = (m: Move) => m.having(m.game.parts.interaction.Interactable)
const door = (m: Move) => m.having(m.game.parts.locks.Door)
const stack = (m: Move, who: number) => m.stackOf(who)?.id ?? 1
const hit = (m: Move) => ({ amount: m.real(1, 200), source: m.living(), type: 'damage.fire' })
const ACTIONS = Object.values(REVERSIBLE)

/** Calls that promise to change nothing, of every package. */
export const QUESTIONS: ((m: Move) => unknown)[] = [
  (m) => play.findNear(m.world, m.place(), m.real(0, 30)),
  (m) => play.castRay(m.world, m.place(), m.place(), { radius: 1 }),
  (m) => [play.isFree(m.world, m.place(), 3), play.findGround(m.world, m.place())],
  (m) => [play.getEyePosition(m.world, m.living()), play.getStat(m.world, m.living(), 'armour')],
  (m) => play.checkExchange(m.world, m.player(), { costs: [play.healthCost(5)], rewards: [play.itemReward('ore')] }),
  (m) => [play.getRelation(m.world, m.living(), m.living()), play.checkSetTeam(m.world, m.player(), m.team())],
  (m) => play.checkJoinSmallestTeam(m.world, m.player(), ['team.red', 'team.blue']),
  (m) => m.pick([play.checkDamage, play.explainDamage])(m.world, m.living(), hit(m)),
  (m) => play.checkEffect(m.world, m.living(), { effect: 'effect.burn', duration: 1, damage: 5, source: m.living() }),
  (m) => [play.checkHeal(m.world, m.living(), 5), play.checkRevive(m.world, anyone(m))],
  (m) => play.getPrompt(m.world, m.player(), usable(m)),
  (m, who = m.player()) => play.getPrompt(m.world, who, play.findInteractable(m.world, who, { preferAvailable: true })),
  (m) => play.findTriggersNear(m.world, door(m), m.real(0, 30)),
  (m) => play.checkGiveItem(m.world, holder(m), m.item(), m.count(30), { partial: true }),
  (m) => play.checkTransferItem(m.world, holder(m), holder(m), m.item(), m.count(5)),
  (m) => play.checkTakeWhatFits(m.world, holder(m), holder(m)),
  (m, who = holder(m)) => play.checkMoveStack(m.world, who, stack(m, who), holder(m)),
  (m, who = holder(m)) => m.pick([play.checkEquipItem, play.checkDropStack])(m.world, who, stack(m, who)),
  (m) => [play.checkInventoryAccess(m.world, m.player(), holder(m)), play.getEquipment(m.world, m.player())],
  (m) => m.pick([play.checkSpawn, play.findBestStarts, play.explainSpawn])(m.world, m.player()),
  (m) => play.openCrowd(m.world).chooseSafest(m.player(), [m.place(), m.place()]),
  (m) => [play.checkRespawn(m.world, anyone(m), { force: true }), play.getSelectableRespawnPoints(m.world, anyone(m))],
  (m) => play.checkTakeAll(m.world, m.player(), m.having(m.game.parts.deathBags.DeathBag)),
  (m) => play.checkOperateDoor(m.world, door(m), m.pick(['open', 'unlock']), { by: m.player() }),
  (m) => [play.isDoorwayOccupied(m.world, door(m)), play.getDoorBoxes(m.world, door(m))],
  (m) => [economy.checkRollLoot(m.world, 'hoard', holder(m)), economy.getLootOdds(m.world, 'hoard')],
  (m) => [economy.checkCraft(m.world, m.player(), anyRecipe(m)), economy.getCrafts(m.world, anyone(m))],
  (m) => [economy.checkAcceptTrade(m.world, m.player()), economy.getTrade(m.world, m.player())],
  (m) => m.pick([arms.checkStartFiring, arms.checkReload, arms.getWeaponState, arms.getSpread])(m.world, m.player()),
  (m) => [arms.getProjectiles(m.world), play.explainStat(m.world, m.living(), 'maxHealth')],
  (m) => [match.getScoreboard(m.world), match.checkEndRound(m.world), match.checkDropFlag(m.world, m.player())],
  // A prompt tries out whatever a cost, a reward or an effect does, so any action may run inside a check.
  ...Array.from({ length: 8 }, () => (m: Move) => play.dryRun(m.world, () => void m.pick(ACTIONS)(m))),
]
