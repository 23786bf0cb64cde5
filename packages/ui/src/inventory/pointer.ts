import { MOVE, SPLIT } from './commands.ts'
import { findStackAt, pickUp, type Place } from './hand.ts'
import type { Session } from './session.ts'

/** The pixels that a press may wander and still be a tap. */
const SLACK = 6
const RIGHT_BUTTON = 2

/** What the pointer needs of the page. */
export interface Surface {
  readonly element: HTMLElement
  findPlace(x: number, y: number): Place | undefined
  /** The pointer has moved with a mouse or in a drag; `undefined` when a finger has left. */
  point(event: PointerEvent | undefined): void
}

interface Press {
  readonly start: PointerEvent
  /** Whether it began on what is in hand, and so can drag that. */
  readonly grips: boolean
  /** Whether it picked that up itself. */
  readonly hasPicked: boolean
  isDrag: boolean
}

/** A mouse, a finger or a pen: drag a stack, or tap it and then its new place. */
export function listenToPointer(surface: Surface, session: Session): void {
  const { element } = surface
  let press: Press | undefined
  const isOwn = (event: PointerEvent): boolean => event.pointerId === press?.start.pointerId
  element.addEventListener('contextmenu', (event) => event.preventDefault())
  element.addEventListener('pointerdown', (event) => {
    const place = event.isPrimary ? surface.findPlace(event.clientX, event.clientY) : undefined
    if (!place) return
    press = begin(session, event, place)
    element.setPointerCapture(event.pointerId)
  })
  element.addEventListener('pointermove', (event) => {
    if (press && isOwn(event)) {
      const [across, down] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY]
      press.isDrag ||= across * across + down * down > SLACK * SLACK
    }
    if (event.pointerType === 'mouse' || (isOwn(event) && press?.isDrag)) surface.point(event)
  })
  element.addEventListener('pointerup', (event) => {
    if (!press || !isOwn(event)) return
    const { isDrag, hasPicked, grips } = press
    press = undefined
    const place = surface.findPlace(event.clientX, event.clientY)
    if (session.hand && place && (isDrag || !hasPicked)) session.use(place)
    else if (isDrag && grips) session.hold(undefined)
    surface.point(event.pointerType === 'mouse' ? event : undefined)
  })
  element.addEventListener('pointercancel', (event) => {
    if (!isOwn(event)) return
    press = undefined
    surface.point(undefined)
  })
}

function begin(session: Session, start: PointerEvent, place: Place): Press {
  const hasPicked = !session.hand
  if (hasPicked && start.shiftKey) session.run(MOVE, place)
  else if (hasPicked) session.hold(pickUp(place))
  if (hasPicked && start.button === RIGHT_BUTTON) session.run(SPLIT)
  return { start, hasPicked, grips: findStackAt(place)?.id === session.hand?.stack.id, isDrag: false }
}
