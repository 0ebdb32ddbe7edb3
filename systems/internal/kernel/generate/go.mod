module github.com/tendon2d/tendon/systems/internal/kernel/generate

go 1.25.0
