export { createNetwork, type Connection, type Network, type NetworkOptions } from './network/network.ts'
