// Package bridge connects a donburi world to the engine. As a tick begins it
// compares the components with copies of what it last saw, checks the entities
// that have changed, and edits the engine's bodies and joints to match; as the
// stages run it writes their results back to the components. It also holds a
// world's settings, enforces the order of the stages, and translates queries,
// forces and events between entities and bodies. Package systems declares the
// public types, so a struct that crosses to it is declared here as an alias of an
// unnamed struct with the same fields, and the compiler checks that they agree.
package bridge
