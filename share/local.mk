dist_pkgdata_DATA = share/config.lua

EXTRA_DIST += share/screenshot.png
examplesdir = $(pkgdatadir)/examples
dist_examples_SCRIPTS = share/examples/bot.py share/examples/status-bar.py share/examples/tspin.sh

EXTRA_DIST += share/systemd/tetrisd.socket share/systemd/tetrisd.service.in

if INSTALL_UNITS
systemduserunit_DATA = share/systemd/tetrisd.socket

# The service is written as it is installed, so that it follows `make install prefix=...`.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(systemduserunitdir)'
	rm -f '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'
	sed 's|@bindir[@]|$(bindir)|' $(srcdir)/share/systemd/tetrisd.service.in \
		> '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'
	chmod 644 '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'

uninstall-local:
	rm -f '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'
endif
