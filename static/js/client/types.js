/**
 * The page's own shapes, built on the server's frames.
 * @import * as Wire from "../generated/frames.js"
 *
 * @typedef {Record<string, any>} Frame any frame or command, unchecked; one from the server is a Wire.ServerFrame
 * @typedef {Record<string, number>} Stakes
 * @typedef {Wire.FaceUp["hand"]} Hand
 * @typedef {Wire.FaceUp} Shown
 * @typedef {Wire.Named} Person
 * @typedef {Wire.Turn} Turn
 * @typedef {Wire.Settlement} Settlement
 * @typedef {Wire.Terms} Terms
 * @typedef {Wire.Round} Round
 *
 * A balance can be newer than the stakes beside it, so they have a version of their own.
 * @typedef {Wire.Self & {stakes_version: number}} You
 * @typedef {Omit<Wire.SnapshotFrame, "type" | "now" | "you"> & {you: You | null, peek: Wire.PeekFrame | null}} State
 *
 * A view draws the state. It is also given the frame that led there, if one did, for motion and sound. Besides the
 * server's frames there are `sent` and `unanswered`, each with a `command`, `connection` and `redraw`.
 * @typedef {(state: State, frame: Frame) => void} View
 */
export {};
