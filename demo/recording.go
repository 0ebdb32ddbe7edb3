package main

// The flags -save and -replay.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

// save shows the session and records its first scene. It never replaces a file, as a run cannot be made again.
func save(session *play.Session, o options, out io.Writer) error {
	file, err := os.OpenFile(o.save, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return fmt.Errorf("-save: %w", err)
	}
	err = session.StartRecording(file)
	if err == nil {
		err = show(session, o, out)
	}
	return errors.Join(err, session.StopRecording(), file.Close())
}

// watch shows a recording. A trace of it ends with the recording, and then says what was wrong with that.
func watch(session *play.Session, o options, out io.Writer) error {
	data, err := scene.ReadRecording(os.DirFS(filepath.Dir(o.replay)), filepath.Base(o.replay))
	if err != nil {
		return fmt.Errorf("-replay: %w", err)
	}
	if err := session.Watch(filepath.Base(o.replay), data); err != nil {
		return err
	}
	if !o.trace {
		return show(session, o, out)
	}
	playback := session.Playback
	rows := scene.NewTrace(out, playback.Stage)
	for playback.Err == nil {
		if err := rows.Write(); err != nil {
			return err
		}
		if playback.Ticks >= min(o.ticks, playback.Replay.Len()) {
			break
		}
		playback.Update()
	}
	return playback.Problem()
}
