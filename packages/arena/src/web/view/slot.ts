import { Group, type Object3D } from 'three'
import { discard } from '../bind.ts'

/** Holds the model for a value that seldom changes, such as a team or a weapon. */
export class Slot<Model extends Object3D> extends Group {
  private shown: { readonly value: string; readonly model: Model } | undefined

  constructor(private readonly make: (value: string) => Model) {
    super()
  }

  show(value: string): Model {
    if (this.shown?.value === value) return this.shown.model
    if (this.shown) discard(this.shown.model)
    this.shown = { value, model: this.make(value) }
    this.add(this.shown.model)
    return this.shown.model
  }
}
