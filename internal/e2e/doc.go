// Package e2e tests whole sites, as a crawler and as a reader in a browser would see them.
package e2e
