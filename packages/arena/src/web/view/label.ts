import { CSS2DObject } from 'three/addons/renderers/CSS2DRenderer.js'
import { element } from '../dom.ts'

/** An element of the page that stays over a model, with its lower edge `metres` above the ground. */
export function makeLabel(className: string, metres: number, ...content: (Node | string)[]): CSS2DObject {
  const label = new CSS2DObject(element('div', '', className))
  label.element.append(...content)
  label.center.set(0.5, 1)
  label.position.z = metres
  return label
}

export function toCss(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`
}
