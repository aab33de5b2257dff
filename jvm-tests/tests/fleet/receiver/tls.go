package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"time"
)

// Makes an authority, writes its certificate to path, and has it vouch for 127.0.0.1.
func privateAuthority(path string) *tls.Config {
	template := func(name string) (*x509.Certificate, *ecdsa.PrivateKey) {
		return &x509.Certificate{
			Subject:               pkix.Name{CommonName: name},
			NotBefore:             time.Now().Add(-time.Hour),
			NotAfter:              time.Now().Add(time.Hour),
			BasicConstraintsValid: true,
		}, must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	}
	authority, authorityKey := template("test authority")
	authority.IsCA, authority.KeyUsage = true, x509.KeyUsageCertSign
	server, serverKey := template("test server")
	server.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 1)}

	root := must(x509.CreateCertificate(rand.Reader, authority, authority, authorityKey.Public(), authorityKey))
	check(os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root}), 0o600))
	leaf := must(x509.CreateCertificate(rand.Reader, server, authority, serverKey.Public(), authorityKey))
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{leaf}, PrivateKey: serverKey}}}
}
