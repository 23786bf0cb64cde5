import { BufferGeometry, Group, LineBasicMaterial, LineSegments, Vector3, type Object3D } from 'three'
import type { Arena } from '../../game/arena.ts'
import { discard, type Draw } from '../bind.ts'
import { byId, element, setText } from '../dom.ts'
import { makeLabel } from '../view/label.ts'
import type { View } from '../view/view.ts'
import { listPoints, listStarts, type Place } from './places.ts'

/** Figures that change in every frame cannot be read. */
const REFRESH_SECONDS = 0.25

/**
 * Explains where the local player would return, while `view.showsAll`. The map gets only a mark for each place, and the
 * words go in a list beside it, where they cannot cover each other.
 */
export function createSpawnOverlay(arena: Arena, view: View): Draw {
  const sightLines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 0xff5a4a }))
  const marks = new Group()
  const group = new Group().add(sightLines, marks)
  view.root.add(group)
  let wait = 0

  return (dt) => {
    group.visible = document.body.classList.toggle('explaining', view.showsAll)
    wait = view.showsAll ? wait - dt : 0
    if (!view.showsAll || wait > 0) return
    wait = REFRESH_SECONDS
    const [points, starts] = [listPoints(arena), listStarts(arena)]
    const places = [...points, ...starts]
    const chosen = points.find(({ standing }) => standing === 'best')
    setText(byId('destination'), `You would return at ${chosen?.name ?? 'one of the best starts'}`)
    byId('points').replaceChildren(...points.map(makeRow))
    byId('starts').replaceChildren(...starts.map(makeRow))
    marks.children.slice().forEach(discard)
    for (const place of places) marks.add(makeMark(place))
    sightLines.geometry.dispose()
    sightLines.geometry = traceSight(places, arena.metre)
  }
}

function makeBadge({ mark, standing }: Place): HTMLElement {
  return element('b', mark, `mark ${standing}`)
}

function makeMark(place: Place): Object3D {
  const label = makeLabel('place', 0, makeBadge(place))
  label.center.y = 0.5
  label.position.set(...place.position)
  return label
}

function makeRow(place: Place): HTMLElement {
  const row = element('li', '')
  row.append(
    makeBadge(place),
    element('span', `${place.name}: ${place.verdict}`),
    element('b', `${place.score}`, 'score'),
    element('small', place.terms),
  )
  return row
}

function traceSight(places: readonly Place[], height: number): BufferGeometry {
  const ends = places.flatMap(({ position, seenFrom }) => seenFrom.flatMap((enemy) => [position, enemy]))
  return new BufferGeometry().setFromPoints(ends.map(([x, y]) => new Vector3(x, y, height)))
}
