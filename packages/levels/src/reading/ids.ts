/** The ids of one level's things. */
export class Ids {
  private readonly taken = new Set<string>()
  private readonly bySerial = new Map<string, string>()

  /** Returns the wanted id, with the serial appended if it is taken. */
  take(wanted: string, serial: string): string {
    let id = this.taken.has(wanted) ? `${wanted}-${serial}` : wanted
    if (this.taken.has(id)) id += `-${this.taken.size}`
    while (this.taken.has(id)) id += '+'
    this.taken.add(id)
    this.bySerial.set(serial, id)
    return id
  }

  find(serial: string): string | undefined {
    return this.bySerial.get(serial)
  }
}
