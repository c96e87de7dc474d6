package history

import (
	"bytes"
	"crypto/sha1"
	"fmt"
	"io"
	"os"

	"github.com/go-git/go-git/v5/plumbing"
)

// ID names a git object. The zero value names none.
type ID = plumbing.Hash

// Short abbreviates an id for a message.
func Short(id ID) string { return id.String()[:7] }

// ParseID reads 40 hexadecimal digits. Forty zeros name no object.
func ParseID(text string) (ID, bool) {
	id := plumbing.NewHash(text)
	return id, plumbing.IsHash(text) && !id.IsZero()
}

// BlobID returns the id that git gives to a file with this content.
func BlobID(content []byte) ID { return hashBlob(bytes.NewReader(content), int64(len(content))) }

// FileID is BlobID for a file on disk that is too large to hold. It is zero if the file cannot be read.
func FileID(name string) ID {
	file, err := os.Open(name)
	if err != nil {
		return ID{}
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return ID{}
	}
	return hashBlob(file, info.Size())
}

// hashBlob uses the standard SHA-1, which is several times faster than go-git's collision-detecting one.
func hashBlob(content io.Reader, size int64) ID {
	hash := sha1.New()
	hash.Write(fmt.Appendf(nil, "blob %d\x00", size))
	if _, err := io.Copy(hash, content); err != nil {
		return ID{}
	}
	return ID(hash.Sum(nil))
}
