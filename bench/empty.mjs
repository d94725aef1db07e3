// The floor for import times.
export {}
