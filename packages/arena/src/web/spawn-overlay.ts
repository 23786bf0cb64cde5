import { explainSpawn, getLocalPlayer, getPlayerId, getPosition, type StartExplanation } from '@bitplay/gameplay'
import { BufferGeometry, Color, Group, LineBasicMaterial, LineSegments, Vector3 } from 'three'
import type { Arena } from '../game/arena.ts'
import { bind, follow } from './bind.ts'
import { byId, element, shortName } from './dom.ts'
import { makeDisc } from './models.ts'
import type { View } from './scene.ts'

/** The scores that are drawn fully red, and fully green. */
const WORST = -200
const BEST = 150

/** Short enough that the labels of neighbouring starts do not overlap. */
const SHORT_NAMES: Readonly<Record<string, string>> = {
  enemyDistanceWeight: 'distance',
  enemySightPenalty: 'seen',
  nearbyTeammateBonus: 'friends',
  lastDeathPenalty: 'death',
  recentSpawnPenalty: 'recent',
  repeatPenalty: 'repeat',
  ownLastStartPenalty: 'own last',
}

/** Shows each start's score for the local player, while `view.showsAll`. Returns the function that draws it. */
export function createSpawnOverlay({ world, play, metre }: Arena, view: View): (dt: number) => void {
  const sightLines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 0xff4040 }))
  const group = new Group().add(sightLines)
  view.root.add(group)
  let starts: StartExplanation[] = []
  const updateDiscs = bind(
    world,
    group,
    play.spawning.Start,
    () => makeDisc(0.55 * metre),
    (eid, disc, dt) => {
      follow(world, eid, disc, dt, 0)
      disc.material.color.copy(colourOf(starts.find(({ start }) => start === eid)))
    },
  )
  const raised = (eid: number): Vector3 => new Vector3(...(getPosition(world, eid) ?? [0, 0, 0])).setZ(metre / 2)

  const labelFor = (start: StartExplanation): HTMLElement => {
    const label = element(
      'div',
      describe(
        start,
        start.seenBy.map((enemy) => getPlayerId(world, enemy)),
      ),
    )
    const [x, y] = view.screenOf(getPosition(world, start.start) ?? [0, 0, 0])
    label.style.cssText = `translate: calc(${x}px - 50%) ${y + 10}px; border-color: ${colourOf(start).getStyle()}`
    return label
  }

  return (dt) => {
    group.visible = view.showsAll
    document.body.classList.toggle('explaining', view.showsAll)
    if (!view.showsAll) return
    const explained = explainSpawn(world, getLocalPlayer(world))
    starts = explained.ok ? explained.starts : []
    const open = starts.filter((start) => !isClosed(start))
    updateDiscs(dt)
    sightLines.geometry.dispose()
    sightLines.geometry = new BufferGeometry().setFromPoints(
      open.flatMap(({ start, seenBy }) => seenBy.flatMap((enemy) => [raised(start), raised(enemy)])),
    )
    byId('overlay').replaceChildren(...open.map(labelFor))
  }
}

function isClosed({ ruledOut }: StartExplanation): boolean {
  return ruledOut !== undefined && !['blocked', 'in-danger', 'in-view', 'low-score'].includes(ruledOut)
}

function colourOf(start: StartExplanation | undefined): Color {
  if (!start || isClosed(start)) return new Color(0x555b68)
  const share = Math.min(1, Math.max(0, (start.score - WORST) / (BEST - WORST)))
  return new Color().setHSL(share / 3, 0.9, 0.45)
}

function describe({ score, ruledOut, points, terms }: StartExplanation, seers: readonly string[]): string {
  const all = [
    ...Object.entries(points).map(([name, value]) => ({ name: SHORT_NAMES[name] ?? name, points: value as number })),
    ...terms,
  ]
  const counting = all.filter((term) => Math.round(term.points) !== 0)
  return [
    ruledOut ? `${Math.round(score)}` : `${Math.round(score)} best`,
    ...counting.map((term) => `${term.points > 0 ? '+' : ''}${Math.round(term.points)} ${term.name}`),
    ...(seers.length > 0 ? [`seen by ${seers.map(shortName).join(', ')}`] : []),
  ].join('\n')
}
