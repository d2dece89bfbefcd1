package decode

import "testing"

func TestIsAnswer(t *testing.T) {
	for text, want := range map[string]bool{
		"404: Not Found": true, "404 page not found\n": true, "400: Invalid request": true, "Forbidden.": true, "error code: 1020": true,
		"HTTP/1.1 503 Service Unavailable\nRetry-After: 5":                    true,
		`{"message": "API rate limit exceeded"}`:                              true,
		`{"errors": [{"code": "DENIED"}]}`:                                    true,
		"<?xml version=\"1.0\"?>\n<Error><Code>NoSuchKey</Code></Error>":      true,
		"<html>\n<head><title>502 Bad Gateway</title></head></html>":          true,
		"<!DOCTYPE html>\n<title>Page not found · Sample</title>":             true,
		"<!DOCTYPE html>\n<title>Forbidden characters</title>":                false,
		"404 pages have a search box.":                                        false,
		"Not found errors name the file.":                                     false,
		"404:\n  description: Not Found\n":                                    false,
		`{"Error": {"type": "object"}}`:                                       false,
		`{"message": {"type": "string"}}`:                                     false,
		"# Not found\n\nThe page that you asked for is not here. Try search.": false,
	} {
		if IsAnswer([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
